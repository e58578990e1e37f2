import { InvalidArgumentError, Option } from 'commander';
import { addEngineOptions } from './engine-options.ts';
import type { DefineCommand } from './program.ts';
import type { ServeFlags } from './serve/flags.ts';
import { wholeNumber } from './whole-number.ts';

const EXAMPLES = `
Examples:
  kubevet serve --objects manifests/ --tls-dir tls
  kubevet serve --kubeconfig kubeconfig --tls-dir tls --register --url https://127.0.0.1:8443`;

export const define: DefineCommand = (command) => {
  command
    .option('--host <address>', 'the address to listen on', '127.0.0.1')
    .option('--port <port>', 'the port to listen on; 0 takes a free one', wholeNumber(0, 65_535), 8443)
    .option('--tls-dir <dir>', 'reads tls.crt, tls.key and ca.crt, and issues them if absent')
    .option('--client-ca <file>', 'answers reviews only from clients with a certificate signed by this CA')
    .addOption(
      new Option('--objects <paths...>', 'takes the inventory from files').conflicts(['kubeconfig', 'register']),
    )
    .option('--kubeconfig <file>', 'takes the inventory from this cluster; in a pod, its own cluster is the default')
    .option('--context <name>', 'the kubeconfig context (default: the current one)');
  addEngineOptions(command)
    .option('--deny-batch', 'denies Helm, GitOps and controllers as it denies kubectl')
    .option('--read-secrets', 'checks selectors and lookups that target Secrets; needs list and watch on them')
    .option('--no-audit', 'does not review stored objects, post Events or write Reports')
    .optionsGroup('Registration:')
    .option('--register', 'keeps the webhook configurations current')
    .addOption(
      new Option('--url <url>', 'where the API server reaches this process').argParser(origin).conflicts('service'),
    )
    .option('--service <name>', 'the Service in front of it, with the same port, when it runs in the cluster')
    .addOption(
      new Option('--failure-policy <policy>', 'what a write meets when validation is down')
        .choices(['Ignore', 'Fail'])
        .default('Ignore'),
    )
    .option('--timeout <seconds>', 'how long the API server waits for an answer', wholeNumber(1, 30), 5)
    .optionsGroup('Replicas:')
    .option('--namespace <name>', 'its own namespace, which is exempt and holds the objects named below')
    .option('--secret <name>', 'the Secret that holds the path tokens and, without --tls-dir, the certificate')
    .option('--lease <name>', 'the Lease whose holder registers, rotates and audits')
    .option('--peers <selector>', 'the labels of the replicas’ pods, which share dry runs')
    .option('--policy-configmap <name>', 'a ConfigMap of policy files, reloaded live')
    .option('--shutdown-delay <seconds>', 'how long to go on serving after SIGTERM', wholeNumber(0, 600), 0)
    .addOption(
      new Option('--log-level <level>', 'the least that is logged')
        .choices(['debug', 'info', 'warn', 'error'])
        .default('info'),
    )
    .addHelpText('after', EXAMPLES)
    .action(async (flags: ServeFlags) => (await import('./serve/run.ts')).serve(flags));
};

function origin(text: string): string {
  if (URL.canParse(text) && /^https:\/\/[^/?#@]+\/?$/.test(text)) return new URL(text).origin;
  throw new InvalidArgumentError('Write https://HOST:PORT, with no path.');
}
