// With `node --import`, ends the process as a power cut would, just before its rename number KILL_AT.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';

const [{ rename }, { renameSync }] = [fs.promises, fs];
let renames = 0;
fs.promises.rename = (from, to) => {
  if (++renames === Number(process.env.KILL_AT) || (process.env.KILL_BEFORE && to.endsWith(process.env.KILL_BEFORE)))
    process.kill(process.pid, 'SIGKILL');
  return rename(from, to);
};
fs.renameSync = (from, to) => {
  if (process.env.KILL_BEFORE && to.endsWith(process.env.KILL_BEFORE)) process.kill(process.pid, 'SIGKILL');
  renameSync(from, to);
};
syncBuiltinESMExports();
