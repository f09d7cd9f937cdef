import type { Route } from '../http/router.js';
import { applyDocument, clearDocument, putRule, removeRule, rollBack } from './changes.js';
import { blockClient, letClientThrough, lookUpClient } from './clients.js';
import { getDocument, getRule, getStatus, listDocuments } from './documents.js';
import { explain, simulate } from './explain.js';
import { getRevision, listRevisions } from './history.js';
import { blockKey, lookUpKey, resetKey, unblockKey } from './keys.js';
import { listActions, listBlocks } from './listings.js';
import { getHealth, getMetrics, getTraffic } from './monitoring.js';
import { deleteOverride, listOverrides, setOverride } from './overrides.js';
import { getCaller, getDashboard, getOpenApi } from './pages.js';
import { approveProposal, getProposal, listProposals, rejectProposal } from './proposals.js';
import { getQueues } from './queues.js';

const DOCUMENT = '/documents/{document}';
const RULE = `${DOCUMENT}/rules/{rule}`;
const LISTING = ['document', 'search', 'after', 'limit'];
const EDITING = ['preview', 'comment', 'base'];

export const ROUTES: readonly Route[] = [
  { method: 'GET', path: '/', run: getDashboard },
  { method: 'GET', path: '/openapi.json', run: getOpenApi },
  { method: 'GET', path: '/me', query: ['drafts'], run: getCaller },
  { method: 'GET', path: '/health', run: getHealth },
  { method: 'GET', path: '/metrics', run: getMetrics },
  { method: 'POST', path: '/explain', run: explain },
  { method: 'GET', path: '/documents', query: ['prefix', 'after', 'limit'], run: listDocuments },
  { method: 'GET', path: DOCUMENT, run: getDocument },
  { method: 'PUT', path: DOCUMENT, query: ['mode', ...EDITING], run: applyDocument },
  { method: 'DELETE', path: DOCUMENT, query: EDITING, run: clearDocument },
  { method: 'GET', path: `${DOCUMENT}/status`, run: getStatus },
  { method: 'GET', path: `${DOCUMENT}/traffic`, query: ['range'], run: getTraffic },
  { method: 'GET', path: `${DOCUMENT}/queues`, run: getQueues },
  { method: 'POST', path: `${DOCUMENT}/simulate`, run: simulate },
  { method: 'GET', path: `${DOCUMENT}/revisions`, query: ['before', 'limit'], run: listRevisions },
  { method: 'GET', path: `${DOCUMENT}/revisions/{revision}`, query: ['against'], run: getRevision },
  { method: 'POST', path: `${DOCUMENT}/revisions/{revision}/rollback`, query: EDITING, run: rollBack },
  { method: 'GET', path: RULE, run: getRule },
  { method: 'PUT', path: RULE, query: EDITING, run: putRule },
  { method: 'DELETE', path: RULE, query: EDITING, run: removeRule },
  { method: 'POST', path: `${RULE}/keys/lookup`, run: lookUpKey },
  { method: 'POST', path: `${RULE}/keys/reset`, run: resetKey },
  { method: 'POST', path: `${RULE}/keys/block`, run: blockKey },
  { method: 'POST', path: `${RULE}/keys/unblock`, run: unblockKey },
  { method: 'POST', path: '/clients/lookup', run: lookUpClient },
  { method: 'POST', path: '/clients/let-through', run: letClientThrough },
  { method: 'POST', path: '/clients/block', run: blockClient },
  { method: 'GET', path: '/blocks', query: LISTING, run: listBlocks },
  { method: 'GET', path: '/actions', query: LISTING, run: listActions },
  { method: 'GET', path: '/overrides', query: LISTING, run: listOverrides },
  { method: 'POST', path: '/overrides', run: setOverride },
  { method: 'DELETE', path: '/overrides/{override}', run: deleteOverride },
  { method: 'GET', path: '/proposals', query: ['document', 'outcomes'], run: listProposals },
  { method: 'GET', path: '/proposals/{proposal}', run: getProposal },
  { method: 'POST', path: '/proposals/{proposal}/approve', run: approveProposal },
  { method: 'POST', path: '/proposals/{proposal}/reject', query: ['comment'], run: rejectProposal },
];
