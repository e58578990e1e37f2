import { X509Certificate } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { covers, OVERLAP_MS } from '../../../src/certs/certificate.ts';
import { CertificateKeeper } from '../../../src/certs/certificate-keeper.ts';
import { issueCertificate } from '../../../src/certs/issue-certificate.ts';
import { rotate } from '../../../src/certs/rotation.ts';

const DAY = 86_400_000;
const now = Date.now();
const hosts = ['kubevet.kubevet.svc', '127.0.0.1', '::1'];
const [older, newer, expired] = await Promise.all(
  [now, now, now - 400 * DAY].map((at) => issueCertificate({ hosts, days: 365, now: at })),
);
const facts = (changes) => ({ hosts, now, leading: true, requested: false, isTrusted: async () => true, ...changes });

test('a certificate is signed by its own CA, for exactly its hosts', () => {
  const leaf = new X509Certificate(older.cert);
  expect(leaf.verify(new X509Certificate(older.ca).publicKey)).toBe(true);
  expect(leaf.verify(new X509Certificate(newer.ca).publicKey)).toBe(false);
  expect([...hosts, 'kubevet', 'other.svc'].filter((host) => covers(older, host))).toEqual(hosts);
});

describe('rotate', () => {
  test.each([
    ['is missing', {}],
    ['has expired', { current: expired }],
  ])('any replica replaces a certificate that %s', async (_, stored) => {
    const { current, previous } = await rotate(stored, facts({ leading: false }));
    expect(Date.parse(new X509Certificate(current.cert).validTo)).toBeGreaterThan(now + 364 * DAY);
    expect(previous).toBeUndefined();
  });

  test.each([
    ['at two thirds of its life', { now: now + 244 * DAY }],
    ['on request', { requested: true }],
    ['for a new name', { hosts: ['other.svc'] }],
  ])('the leader alone renews %s, keeping the old one', async (_, changes) => {
    const stored = { current: older };
    expect(await rotate(stored, facts({ ...changes, leading: false }))).toBe(stored);
    const rotated = await rotate(stored, facts(changes));
    expect(rotated.previous).toBe(older);
    expect(rotated.current.ca).not.toBe(older.ca);
  });

  test('nothing is due before that', async () => {
    const stored = { current: older };
    expect(await rotate(stored, facts({ now: now + 242 * DAY }))).toBe(stored);
  });

  test('the old one goes only after the overlap, and only once the new CA is trusted', async () => {
    const stored = { current: newer, previous: older, rotatedAt: now };
    const later = now + OVERLAP_MS + 1;
    expect(await rotate(stored, facts({ now: later - 2, requested: true }))).toBe(stored);
    expect(await rotate(stored, facts({ now: later, isTrusted: async () => false }))).toBe(stored);
    expect(await rotate(stored, facts({ now: later }))).toEqual({ current: newer });
  });
});

describe('CertificateKeeper', () => {
  function keeping(offered, trusted) {
    const world = { offered, trusted };
    const source = { load: async () => world.offered ?? Promise.reject(new Error('unreadable')) };
    return { world, keeper: new CertificateKeeper(source, async () => world.trusted) };
  }

  test('publishes a new CA first, and serves under it one round after it is trusted', async () => {
    const { world, keeper } = keeping([older], false);
    await keeper.refresh();
    world.offered = [newer, older];
    expect(await keeper.refresh()).toBe(older);
    expect(await keeper.refresh()).toBe(older);
    expect(keeper.bundle).toBe(newer.ca + older.ca);
    world.trusted = true;
    expect(await keeper.refresh()).toBe(older);
    expect(await keeper.refresh()).toBe(newer);
  });

  test('a replica that starts mid-rotation serves whichever is trusted', async () => {
    expect(await keeping([newer, older], false).keeper.refresh()).toBe(older);
    expect(await keeping([newer, older], true).keeper.refresh()).toBe(newer);
  });

  test('does not wait on a certificate that has expired', async () => {
    expect(await keeping([newer, expired], false).keeper.refresh()).toBe(newer);
  });

  test('a failed read changes nothing', async () => {
    const { world, keeper } = keeping([older], true);
    await keeper.refresh();
    world.offered = undefined;
    await expect(keeper.refresh()).rejects.toThrow('unreadable');
    expect(keeper.bundle).toBe(older.ca);
    expect(Math.round((keeper.expiresAt - now) / DAY)).toBe(365);
  });
});
