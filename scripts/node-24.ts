// Prints the folder that holds Node 24 from conda-forge, the version that the image runs.
import { dirname } from 'node:path';
import { fromCondaForge } from '../test/harness/binaries.ts';

console.log(dirname(fromCondaForge('node')));
