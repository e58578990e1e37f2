#!/bin/sh
# Issues a CA and a serving certificate, as `kubevet serve --tls-dir` does for an empty folder. Run `npm ci` first.
here=$(dirname "$0")
exec "$here/../node_modules/.bin/tsx" "$here/issue.ts" "$@"
