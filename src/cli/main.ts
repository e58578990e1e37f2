#!/usr/bin/env node
import { run } from './program.ts';

// A reader such as `head` may leave early. That is no fault, and the exit code still tells the verdict.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') return;
  process.stderr.write(`kubevet: cannot write the output: ${error.message}\n`);
  process.exit(2);
});

process.exitCode = await run(process.argv.slice(2));
