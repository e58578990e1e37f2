import type { Certificate, CertificateSource } from '../../certs/certificate.ts';
import { CertificateKeeper } from '../../certs/certificate-keeper.ts';
import { deriveTokens } from '../../certs/derive-tokens.ts';
import { FolderSource, issueIntoFolder } from '../../certs/folder-source.ts';
import { rotate } from '../../certs/rotation.ts';
import type { SharedSecret } from '../../cluster/shared-secret.ts';
import type { PathTokens } from '../../model/path-tokens.ts';
import { hostsOf, type ServeFlags } from './flags.ts';

export interface IdentitySurroundings {
  secret?: SharedSecret | undefined;
  isLeading(): boolean;
  isTrusted(ca: string): Promise<boolean>;
}

/** The certificate and the path tokens, from wherever the flags say. */
export interface Identity {
  keeper: CertificateKeeper;
  first: Certificate;
  tokens(): PathTokens;
}

export async function loadIdentity(
  flags: ServeFlags,
  { secret, isLeading, isTrusted }: IdentitySurroundings,
): Promise<Identity> {
  const hosts = hostsOf(flags);
  if (flags.tlsDir) await issueIntoFolder(flags.tlsDir, hosts);
  // The API server would refuse a certificate for another name, and then admit every write unchecked.
  const folder = flags.tlsDir ? new FolderSource(flags.tlsDir, { host: flags.register && hosts[0] }) : undefined;
  let tokens: PathTokens | undefined;
  const source: CertificateSource = {
    async load() {
      const shared = await secret?.sync(async (stored, requested) =>
        folder ? stored : rotate(stored, { hosts, requested, isTrusted, now: Date.now(), leading: isLeading() }),
      );
      if (shared) tokens = deriveTokens(shared.seed);
      if (folder) return folder.load();
      const { current, previous } = shared?.certificates ?? {};
      return [current as Certificate, ...(previous ? [previous] : [])];
    },
  };
  const keeper = new CertificateKeeper(source, isTrusted);
  const first = await keeper.refresh();
  // With no Secret, the key is what a restarted process, or a second one on the same folder, has in common.
  const ownTokens = deriveTokens(first.key);
  return { keeper, first, tokens: () => tokens ?? ownTokens };
}
