/** One major of Nest, with the adapter package bound to it. `load('common')` gives that major's `@nestjs/common`. */
export async function loadNest(major, platform) {
  const { headgate, load } =
    major === 11
      ? await import('./nest11/load.js')
      : { headgate: await import('@headgate/nestjs'), load: (name) => import(/* @vite-ignore */ `@nestjs/${name}`) };
  const { ExpressAdapter, FastifyAdapter } = await load(`platform-${platform}`);
  const Adapter = platform === 'express' ? ExpressAdapter : FastifyAdapter;
  return { headgate, load, Adapter, common: await load('common'), core: await load('core') };
}
