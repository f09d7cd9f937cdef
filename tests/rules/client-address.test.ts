import { expect, test } from 'vitest';
import { PER_MINUTE, rig } from './rig.ts';

const NONE = '(none)';
const OURS = ['10.0.0.0/8'];

async function clientOf(options, ip, headers) {
  const { check } = rig({ id: 'r', limit: 1, ...PER_MINUTE, onMissingKey: 'skip', ...options });
  return (await check({ ip, headers })).results[0].key;
}

test.each([
  [undefined, '10.0.0.1', '1.1.1.1', '10.0.0.1'],
  [false, '10.0.0.1', '1.1.1.1', '10.0.0.1'],
  [0, '10.0.0.1', '1.1.1.1', '10.0.0.1'],
  [OURS, '9.9.9.9', '1.1.1.1', '9.9.9.9'],
  [OURS, '::ffff:10.0.0.1', '2.2.2.2, 1.1.1.1, 10.0.0.2', '1.1.1.1'],
  [OURS, '10.0.0.1', ['2.2.2.2, 1.1.1.1', '10.0.0.2'], '1.1.1.1'],
  [OURS, '10.0.0.1', '10.0.0.3, 10.0.0.2', '10.0.0.3'],
  [OURS, '10.0.0.1', '1.1.1.1, unknown, 10.0.0.2', '10.0.0.2'],
  [OURS, '10.0.0.1', ',1.1.1.1,, \t,', '1.1.1.1'],
  [OURS, '10.0.0.1', '"open, 1.1.1.1', '1.1.1.1'],
  [OURS, '10.0.0.1', '01.1.1.1', '10.0.0.1'],
  [OURS, '10.0.0.1', '"1.1.1.1:80"', '1.1.1.1'],
  [OURS, '10.0.0.1', '[::ffff:101:101]:80', '1.1.1.1'],
  [OURS, '10.0.0.1', '::ffff:1.1.1.1:80', '1.1.1.1'],
  [OURS, '10.0.0.1', '0:0:0:0:0:FFFF:1.1.1.1', '1.1.1.1'],
  [OURS, '10.0.0.1', '[fe80::1%eth0]:80', 'fe80::/56'],
  [OURS, '10.0.0.1', undefined, '10.0.0.1'],
  ['loopback, 10.0.0.0/8', '::1', '1.1.1.1, 10.0.0.2, 127.9.9.9', '1.1.1.1'],
  [['private'], 'fd00::1', '172.32.0.1, 172.31.0.1, 192.168.1.1, 169.254.0.1, fe80::1', '172.32.0.1'],
  [['private'], '127.0.0.1', '1.1.1.1', '127.0.0.1'],
  [['private'], '100.64.0.1', '1.1.1.1', '100.64.0.1'],
  [['2001:db8::1'], '2001:db8::2', '1.1.1.1', '2001:db8::/56'],
  [['::ffff:10.0.0.0/104'], '10.0.0.1', '1.1.1.1', '1.1.1.1'],
  [['unix'], 'unix', '1.1.1.1', '1.1.1.1'],
  [['unix'], 'unix', undefined, NONE],
  [['unix', ...OURS], '10.0.0.1', '1.1.1.1, unix', '10.0.0.1'],
  [['loopback'], 'unix', '1.1.1.1', NONE],
  [['unix', '0.0.0.0/0'], undefined, '1.1.1.1', NONE],
  [1, undefined, '1.1.1.1', NONE],
  [1, 'unix', '1.1.1.1', '1.1.1.1'],
  [1, '9.9.9.9', '2.2.2.2, 1.1.1.1', '1.1.1.1'],
  [2, '9.9.9.9', '3.3.3.3, 2.2.2.2,, 1.1.1.1', '2.2.2.2'],
  [5, '9.9.9.9', '2.2.2.2, 1.1.1.1', '2.2.2.2'],
])('trusting %j, peer %s with X-Forwarded-For %j is %s', async (trustProxy, peer, header, client) => {
  expect(await clientOf({ trustProxy }, peer, { 'x-forwarded-for': header })).toBe(client);
});

test.each([
  ['for=2.2.2.2, proto=https;FOR=1.1.1.1;by=10.0.0.1', '1.1.1.1'],
  ['for="[2001:db8::1]:4711", for=10.0.0.2', '2001:db8::/56'],
  ['for="1.1.1.1:_port"', '1.1.1.1'],
  ['for=1.1.1.1;host="a,for=2.2.2.2;for=3.3.3.3"', '1.1.1.1'],
  ['for="2.2.2.2, for=1.1.1.1', '1.1.1.1'],
  ['for=1.1.1.1, for=_hidden', '10.0.0.1'],
  ['for=1.1.1.1, proto=https', '10.0.0.1'],
  ['for=1.1.1.1;for=2.2.2.2', '10.0.0.1'],
])('Forwarded: %s is %s', async (forwarded, client) => {
  const headers = { forwarded, 'x-forwarded-for': '8.8.8.8' };
  expect(await clientOf({ trustProxy: OURS, ipHeader: 'Forwarded' }, '10.0.0.1', headers)).toBe(client);
});

test.each([
  ['10.0.0.1', '1.1.1.1', '1.1.1.1'],
  ['9.9.9.9', '1.1.1.1', '9.9.9.9'],
  ['10.0.0.1', '2.2.2.2, 1.1.1.1', '10.0.0.1'],
])('peer %s with the one-value header %j is %s', async (peer, value, client) => {
  const options = { trustProxy: OURS, ipHeader: 'CF-Connecting-IP' };
  expect(await clientOf(options, peer, { 'cf-connecting-ip': value })).toBe(client);
});

test.each([
  [undefined, '2001:db8:1:ab00::/56'],
  [33, '2001:db8::/33'],
  [64, '2001:db8:1:abcd::/64'],
  [128, '2001:db8:1:abcd::7'],
])('ipv6Prefix %s gives the key %s', async (ipv6Prefix, key) => {
  expect(await clientOf({ ipv6Prefix }, '2001:0DB8:1:abcd:0::7')).toBe(key);
});

test('a forged address does not reach an allow-list', async () => {
  const { check } = rig({ id: 'r', limit: 0, skip: { ip: '192.168.0.0/24' }, trustProxy: OURS });
  const via = async (header) => (await check({ ip: '10.0.0.1', headers: { 'x-forwarded-for': header } })).allowed;
  expect([await via('192.168.0.9'), await via('192.168.0.9, 1.1.1.1')]).toEqual([true, false]);
});
