import { useEffect, useState } from 'preact/hooks';
import { type ApiError, send } from './api.js';

const REFRESH_MS = 5000;

/** After a failure, `data` is the last good answer. Neither is set while the first is awaited. */
export interface Resource<Body> {
  readonly data?: Body | undefined;
  readonly error?: ApiError | undefined;
}

/** Reads a path, again whenever `version` changes, and every few seconds while the page is in view if it is `live`. */
export function useResource<Body>(path: string | undefined, version: unknown, live = true): Resource<Body> {
  const [state, setState] = useState<Resource<Body> & { path: string | undefined }>({ path });
  useEffect(() => {
    if (path === undefined) return;
    let timer: ReturnType<typeof setTimeout> | undefined;
    let isWanted = true;
    const later = (): void => {
      timer = setTimeout(() => (document.hidden ? later() : load()), REFRESH_MS);
    };
    const load = async (): Promise<void> => {
      const result: Resource<Body> = await send<Body>({ method: 'GET', path }).then(
        (data) => ({ data }),
        (error) => ({ error }),
      );
      if (!isWanted) return;
      setState((old) => ({ path, data: old.path === path ? old.data : undefined, ...result }));
      const isFinal = result.error ? [401, 403, 404].includes(result.error.status) : !live;
      if (!isFinal) later();
    };
    void load();
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [path, version, live]);
  return state.path === path ? state : {};
}
