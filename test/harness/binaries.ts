import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';

const KUBERNETES = process.env.KUBEVET_TEST_KUBERNETES;
const PACKAGES = {
  'kube-apiserver': `kubernetes-server=${KUBERNETES ?? '1.34'}`,
  'kube-controller-manager': `kubernetes-server=${KUBERNETES ?? '1.34'}`,
  kubectl: `kubernetes-client=${KUBERNETES ?? '1.34'}`,
  etcd: 'etcd',
  etcdctl: 'etcd',
  helm: 'kubernetes-helm=4',
  kustomize: 'kustomize',
  prometheus: 'prometheus',
  opa: 'opa',
  conftest: 'conftest',
  node: 'nodejs=24',
};

function search(program, folders) {
  return folders.map((folder) => join(folder, program)).find((path) => existsSync(path));
}

const onPath = (program) => search(program, (process.env.PATH ?? '').split(delimiter));

/** A program from conda-forge, installed on first use into the user's cache. */
export function fromCondaForge(program: keyof typeof PACKAGES) {
  const spec = PACKAGES[program];
  const prefix = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'kubevet', spec.replace('=', '-'));
  const path = join(prefix, 'bin', program);
  if (existsSync(path)) return path;
  if (!onPath('micromamba')) {
    throw new Error(
      `${program} was not found. Put it on PATH or in KUBEBUILDER_ASSETS, or install micromamba ` +
        `(https://mamba.readthedocs.io), which then fetches ${spec} from conda-forge.`,
    );
  }
  execFileSync('micromamba', ['create', '-yq', '-p', prefix, '--override-channels', '-c', 'conda-forge', spec]);
  return path;
}

/** From KUBEBUILDER_ASSETS or PATH, else from conda-forge. KUBEVET_TEST_KUBERNETES asks for one minor version. */
export function binary(program: keyof typeof PACKAGES) {
  if (KUBERNETES && program.startsWith('kube')) return fromCondaForge(program);
  const assets = process.env.KUBEBUILDER_ASSETS;
  return (assets && search(program, [assets])) || onPath(program) || fromCondaForge(program);
}
