import { useRef, useState } from 'preact/hooks';

export interface Action {
  readonly busy: boolean;
  readonly error: Error | undefined;
  /** Does nothing while earlier work is under way, so that a double click acts once. */
  run(work: () => Promise<unknown>): void;
}

export function useAction(): Action {
  const [state, setState] = useState<{ busy: boolean; error?: Error }>({ busy: false });
  const isRunning = useRef(false);
  return {
    busy: state.busy,
    error: state.error,
    run(work) {
      if (isRunning.current) return;
      isRunning.current = true;
      setState({ busy: true });
      const finish = (error?: Error): void => {
        isRunning.current = false;
        setState({ busy: false, error });
      };
      work().then(() => finish(), finish);
    },
  };
}
