import { each, race } from './race.mjs';
import { table, times, whole } from './report.mjs';

const BASELINE = 'rate-limiter-flexible';
const LIBRARIES = ['Headgate', BASELINE, "express-rate-limit's counter", "hitlimit's counter"];

const few = await race('memory.mjs', each(LIBRARIES, { clients: 10_000 }));
const many = await race('memory.mjs', each(LIBRARIES, { clients: 1_000_000 }));
const speed = (results, name) => `${whole(results[name].ns)} ns (${times(results[BASELINE].against(name, 'ns'))})`;

table(
  'In memory',
  ['', '10,000 clients', '1,000,000 clients', 'Bytes per client'],
  LIBRARIES.map((name) => [name, speed(few, name), speed(many, name), whole(many[name].bytesPerClient)]),
);
