import { Readable } from 'node:stream';
import { createLimiter, rateLimit } from '@headgate/express';
import { API_ROUTES, ROUTES } from '../app.js';
import { createServer, listen } from './node-server.js';

export const onExpress = {
  header: (req, name) => req.get(name),
  user: (req) => req.user,
  respond: (text, _req, res) => res.type('text').send(text),
  middleware: (step) => (step === 'auth' ? authenticate : rateLimit(step.limiter, { only: step.only })),
  write(res, { redirect, stream, raw, text, status = 200, headers = {} }) {
    if (redirect) res.redirect(redirect);
    else if (stream) Readable.from(stream).pipe(res);
    else if (raw) res.writeHead(status, headers).end(raw);
    else res.status(status).set(headers).type('text').send(text);
  },
};

function authenticate(req, res, next) {
  req.user = req.get('x-user');
  if (req.user) next();
  else res.sendStatus(401);
}

export const driverFor = (express) => ({
  ...onExpress,
  createLimiter,
  serve(app) {
    const root = express().set('env', 'test');
    const api = express.Router();
    for (const step of app.steps) (app.underApi ? api : root).use(onExpress.middleware(step));
    for (const [router, routes] of [
      [root, ROUTES],
      [api, API_ROUTES],
    ]) {
      for (const [method, path] of routes) {
        router[method.toLowerCase()](path, (req, res, next) => {
          app.handle(path, req.rateLimit, (name) => req.get(name)).then((answer) => onExpress.write(res, answer), next);
        });
      }
    }
    return listen(app, createServer(app, root.use('/api', api)));
  },
});
