import { postgresStore } from '@headgate/postgres';
import { sqliteStore } from '@headgate/sqlite';

const STORES = {
  '/postgres': () => postgresStore({ url: 'postgres://app@127.0.0.1/shop' }),
  '/sqlite': () => sqliteStore({ path: 'limits.db' }),
};

export default {
  fetch(request) {
    try {
      STORES[new URL(request.url).pathname]();
      return new Response('made');
    } catch (error) {
      return new Response(`${error.name}: ${error.message}`);
    }
  },
};
