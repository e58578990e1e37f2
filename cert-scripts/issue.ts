import { issueIntoFolder } from '../src/certs/folder-source.ts';

const [folder, ...hosts] = process.argv.slice(2);
if (!folder || hosts.length === 0) {
  console.error('Usage: cert-scripts/issue.sh DIR HOST...\nExample: cert-scripts/issue.sh tls kubevet.kubevet.svc');
  process.exitCode = 2;
} else if (await issueIntoFolder(folder, hosts)) {
  console.log(`Wrote tls.crt, tls.key and ca.crt to ${folder} for ${hosts.join(', ')}.`);
} else {
  console.error(`${folder} already holds tls.crt, tls.key or ca.crt. Nothing was changed.`);
  process.exitCode = 2;
}
