import { parseArgs } from 'node:util';
import { SET_UPS } from './set-ups.mjs';

const PARTS = [
  'memory',
  'sqlite',
  'valkey',
  'postgres',
  'busy-key',
  'prefetch',
  'http',
  'growth',
  'sizes',
  'queue',
  'outbound',
  'overload',
];

function refuse(message) {
  console.error(message);
  process.exit(2);
}

function oneOf(kind, names, known) {
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) refuse(`There is no ${kind} named ${unknown}. Choose from: ${known.join(', ')}`);
  return names;
}

function read() {
  const options = Object.fromEntries(
    ['only', 'clients', 'in-flight', 'processes'].map((name) => [name, { type: 'string' }]),
  );
  try {
    return parseArgs({ options, allowPositionals: true });
  } catch (error) {
    return refuse(error.message);
  }
}

const { values, positionals } = read();

function count(option, usual) {
  const value = Number(values[option] ?? usual);
  return Number.isInteger(value) && value > 0 ? value : refuse(`--${option} must be a whole number above 0`);
}

/** The set-ups to run in place of the whole tables, with this many clients and requests in flight. */
export const only =
  values.only === undefined ? undefined : oneOf('set-up', values.only.split(','), Object.keys(SET_UPS));
export const clients = count('clients', 10_000);
export const inFlight = count('in-flight', 128);
/** On Postgres. */
export const processes = count('processes', 1);
if (!only && Object.keys(values).length > 0) refuse('--clients, --in-flight and --processes go with --only');

const possible = only ? ['memory', 'sqlite', 'valkey', 'postgres'] : PARTS;
export const parts = positionals.length > 0 ? oneOf('part', positionals, possible) : possible;
