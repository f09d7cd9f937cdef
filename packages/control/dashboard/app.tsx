import type { ComponentChild } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { DocumentList } from '../src/api/wire.js';
import { DocumentPage } from './document-page.js';
import { TopBar } from './panels/top-bar.js';
import { Failure } from './parts/failure.js';
import { type Session, SessionContext } from './session.js';
import { useResource } from './use-resource.js';

const NOTICE_MS = 8000;

function nameInUrl(): string {
  return new URLSearchParams(location.hash.slice(1)).get('document') ?? '';
}

export function App() {
  const [chosen, setChosen] = useState(nameInUrl);
  const [dialog, show] = useState<ComponentChild>(null);
  const [notice, setNotice] = useState({ message: '', version: 0 });
  const { version } = notice;
  const me = useResource<{ id: string }>('/me', 0, false);
  // The platform's sorts between the apps' and the tenants', so it is asked for by name.
  const platform = useResource<DocumentList>('/documents?prefix=platform', 0, false);
  const first = useResource<DocumentList>('/documents?limit=1', 0, false);
  const name = chosen || (platform.data && (platform.data.documents[0] ?? first.data?.documents[0])?.document);
  const error = platform.error ?? first.error;

  useEffect(() => {
    const follow = (): void => {
      setChosen(nameInUrl());
      show(null);
    };
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);
  useEffect(() => {
    const timer = setTimeout(() => setNotice({ message: '', version }), NOTICE_MS);
    return () => clearTimeout(timer);
  }, [version]);

  const announce = (message: string): void => setNotice((old) => ({ message, version: old.version + 1 }));
  const session: Session = { me: me.data?.id, version, show, announce };
  return (
    <SessionContext.Provider value={session}>
      <TopBar current={name ?? ''} />
      <main>
        {name ? (
          <DocumentPage key={name} name={name} />
        ) : (
          <>
            <h1>Rate limits</h1>
            <Failure error={error} />
            {platform.data && first.data && (
              <p class="card empty">
                There is no document that you may read yet. To start one, type its name above, such as tenant:acme.
              </p>
            )}
          </>
        )}
      </main>
      {dialog}
      <div class="notice" role="status">
        {notice.message && <p>{notice.message}</p>}
      </div>
    </SessionContext.Provider>
  );
}
