import { API_ROUTES, ROUTES } from '../app.js';
import { onExpress } from './express.js';
import { onFastify } from './fastify.js';
import { placeOf, running } from './node-server.js';

/** The last step is Nest's guard. An app has one module, so the steps before it are the platform's own middleware. */
export function driverFor({ common, core, headgate, Adapter }, platformName) {
  const platform = platformName === 'express' ? onExpress : onFastify;

  function controller(app, prefix, routes, decorators) {
    class Routes {}
    for (const [method, path] of routes) {
      const descriptor = {
        async value(req, res) {
          platform.write(res, await app.handle(path, req.rateLimit, (name) => req.headers[name]));
        },
      };
      Object.defineProperty(Routes.prototype, path, descriptor);
      common.Req()(Routes.prototype, path, 0);
      common.Res()(Routes.prototype, path, 1);
      (method === 'GET' ? common.Get : common.Post)(path)(Routes.prototype, path, descriptor);
    }
    return Reflect.decorate([common.Controller(prefix), ...decorators], Routes);
  }

  return {
    ...platform,
    createLimiter: headgate.createLimiter,
    async serve(app) {
      const { limiter, only } = app.steps.at(-1) ?? {};
      const named = only ? [headgate.SkipRateLimit(), headgate.RateLimit(only)] : [];
      const guarded = app.underApi ? [common.UseGuards(headgate.RateLimitGuard)] : [];
      const root = {
        module: class App {},
        imports: limiter ? [headgate.RateLimitModule.forRoot({ limiter, guard: !app.underApi })] : [],
        controllers: [controller(app, '', ROUTES, named), controller(app, 'api', API_ROUTES, [...named, ...guarded])],
      };
      const options = {
        ...(app.http2 && { http2: true }),
        ...(app.routerOptions && { routerOptions: app.routerOptions }),
      };
      const adapter = platform === onExpress ? new Adapter() : new Adapter(options);
      const nest = await core.NestFactory.create(root, adapter, { logger: false, abortOnError: false });
      const before = app.steps.slice(0, -1);
      if (platform === onExpress) for (const step of before) nest.use(onExpress.middleware(step));
      else await onFastify.install(adapter.getInstance(), before);
      await nest.listen(placeOf(app));
      return running(nest.getHttpServer(), () => nest.close());
    },
  };
}
