import { X509Certificate } from 'node:crypto';
import { once, setMaxListeners } from 'node:events';
import { readFileSync } from 'node:fs';
import { InputError } from '../../model/input-error.ts';
import { repeat } from '../../model/repeat.ts';
import { messageOf } from '../../model/text.ts';
import { type PolicyFile, readPolicyFolder } from '../../policy/policy-files.ts';
import { EngineReloader } from '../../review/engine-reloader.ts';
import { createApp } from '../../server/app.ts';
import { TlsServer } from '../../server/tls-server.ts';
import { createJsonLogger } from '../../telemetry/json-logger.ts';
import { warnOf } from '../../telemetry/logger.ts';
import { PrometheusMetrics } from '../../telemetry/prometheus-metrics.ts';
import { assertKnownRules, settingsFrom } from '../engine-options.ts';
import type { Backing, ServeParts } from './backing.ts';
import { assertCoherent, type ServeFlags } from './flags.ts';

const RELOAD_INTERVAL_MS = 3_000;

/** Serves until SIGTERM or SIGINT. */
export async function serve(flags: ServeFlags): Promise<void> {
  assertCoherent(flags);
  const logger = createJsonLogger(flags.logLevel);
  const metrics = new PrometheusMetrics();
  const reloader = new EngineReloader(readFolders(flags), { settings: settingsFrom(flags), metrics, logger });
  // A ConfigMap may bring more churn rules at any time.
  const isSettled = (rule: string): boolean => !(flags.policyConfigmap && rule.startsWith('churn/'));
  assertKnownRules(reloader.engine, Object.keys(flags.ruleMode ?? {}).filter(isSettled));
  const parts = { flags, logger, metrics, reloader };
  const backing = await connect(parts);
  const { identity } = backing;
  metrics.gauge(
    { name: 'kubevet_certificate_expiry_timestamp_seconds', help: 'When the served certificate expires.' },
    () => [[{}, identity.keeper.expiresAt / 1000]],
  );
  metrics.gauge({ name: 'kubevet_resident_memory_bytes', help: 'Resident memory.' }, () => [
    [{}, process.memoryUsage.rss()],
  ]);

  const [draining, stopped] = [new AbortController(), new AbortController()];
  setMaxListeners(0, draining.signal, stopped.signal);
  const context = { ...backing.surroundings, engine: reloader.engine };
  const app = createApp({
    context: () => (context.engine === reloader.engine ? context : Object.assign(context, { engine: reloader.engine })),
    ready: () => backing.isReady() && !draining.signal.aborted,
    tokens: flags.register ? identity.tokens : undefined,
    clientCertificate: flags.clientCa !== undefined,
    logger,
    metrics,
  });
  const server = new TlsServer(app, identity.first, flags.clientCa && readClientCa(flags.clientCa));
  const signalled = Promise.race(['SIGTERM', 'SIGINT'].map((name) => once(process, name)));
  const port = await server.listen(flags.host, flags.port);
  logger.info({ host: flags.host, port }, 'listening');
  const background = Promise.all([
    backing.run({ draining: draining.signal, stopped: stopped.signal }),
    reload(parts, backing, server, stopped.signal),
  ]);

  await Promise.race([signalled, background]);
  logger.info({ seconds: flags.shutdownDelay }, 'draining');
  draining.abort();
  await server.drain(flags.shutdownDelay * 1000);
  stopped.abort();
  await background;
}

async function connect(parts: ServeParts): Promise<Backing> {
  if (parts.flags.objects) return (await import('./file-backing.ts')).backByFiles(parts);
  const { backByCluster } = await import('./cluster-backing.ts');
  try {
    return await backByCluster(parts);
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(`cannot start from the cluster: ${messageOf(error)}`);
  }
}

/** Polls for new certificates and policies. File events would miss the symlink swap of a mounted volume. */
async function reload(
  { flags, logger, reloader }: ServeParts,
  backing: Backing,
  server: TlsServer,
  signal: AbortSignal,
): Promise<void> {
  let serving = backing.identity.first;
  const reloadCertificate = async (): Promise<void> => {
    const certificate = await backing.identity.keeper.refresh();
    if (certificate === serving) return;
    server.use(certificate);
    serving = certificate;
    logger.info({}, 'serving a new certificate');
  };
  const reloadPolicies = async (): Promise<void> => {
    if (reloader.offer([...readFolders(flags), ...(await backing.readPolicies())])) backing.engineChanged();
  };
  await Promise.all([
    repeat(reloadCertificate, {
      everyMs: RELOAD_INTERVAL_MS,
      signal,
      onError: warnOf(logger, 'cannot reload the certificate'),
    }),
    repeat(reloadPolicies, {
      everyMs: RELOAD_INTERVAL_MS,
      signal,
      onError: warnOf(logger, 'cannot read the policies'),
    }),
  ]);
}

function readFolders({ policies = [] }: ServeFlags): PolicyFile[] {
  return policies.flatMap(readPolicyFolder);
}

function readClientCa(file: string): string {
  try {
    const pem = readFileSync(file, 'utf8');
    new X509Certificate(pem);
    return pem;
  } catch (error) {
    throw new InputError(`cannot use --client-ca ${file}: ${messageOf(error)}`);
  }
}
