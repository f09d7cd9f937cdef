import type { ComponentChild } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Answer, DocumentList } from '../src/api/wire.js';
import { ClientsPage } from './clients/clients-page.js';
import { documentNamed } from './document-name.js';
import { DocumentPage } from './document-page.js';
import { DraftStore } from './draft-store.js';
import { TopBar } from './panels/top-bar.js';
import { Failure } from './parts/failure.js';
import { takePlainDrafts } from './plain-drafts.js';
import { type Session, SessionContext } from './session.js';
import { useResource } from './use-resource.js';

const NOTICE_MS = 8000;

function nameInUrl(): string {
  return documentNamed(new URLSearchParams(location.hash.slice(1)).get('document') ?? '');
}

const isAtClients = (): boolean => new URLSearchParams(location.hash.slice(1)).has('clients');

export function App() {
  const [atClients, setAtClients] = useState(isAtClients);
  const [chosen, setChosen] = useState(nameInUrl);
  const [dialog, show] = useState<ComponentChild>(null);
  const [notice, setNotice] = useState({ message: '', version: 0 });
  const { version } = notice;
  const me = useResource<Answer<'getCaller'>>('/me?drafts=true', 0, false);
  // The platform's sorts between the apps' and the tenants', so it is asked for by name.
  const platform = useResource<DocumentList>('/documents?prefix=platform', 0, false);
  const first = useResource<DocumentList>('/documents?limit=1', 0, false);
  const name = chosen || (platform.data && (platform.data.documents[0] ?? first.data?.documents[0])?.document);
  const error = me.error ?? platform.error ?? first.error;
  const drafts = useMemo(
    () => new DraftStore(me.data?.draftKey, me.data ? takePlainDrafts(me.data.id) : new Map()),
    [me.data],
  );

  useEffect(() => {
    const follow = (): void => {
      setChosen(nameInUrl());
      setAtClients(isAtClients());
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
  const session: Session = { me: me.data?.id, drafts, version, show, announce };
  return (
    <SessionContext.Provider value={session}>
      <TopBar current={name ?? ''} atClients={atClients} />
      <main>
        {atClients ? (
          <ClientsPage />
        ) : name && me.data ? (
          <DocumentPage key={name} name={name} />
        ) : (
          <>
            <h1>Rate limits</h1>
            <Failure error={error} />
            {!name && platform.data && first.data && (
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
