import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, openSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';

const PACKAGE = 'pyspark=4.1';
const CACHE = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'sluice');

/** Spark's folder. The server needs only Java, so none of the package's Python dependencies is installed. */
function installed(): string {
  const folder = join(CACHE, PACKAGE.replace('=', '-'));
  if (!existsSync(folder)) {
    const partial = `${folder}.${process.pid}`;
    mkdirSync(CACHE, { recursive: true });
    const command = [
      'create',
      '-y',
      '-q',
      '-p',
      partial,
      '--override-channels',
      '-c',
      'conda-forge',
      '--no-deps',
      PACKAGE,
    ];
    execFileSync('micromamba', command, { stdio: 'inherit' });
    renameSync(partial, folder);
  }
  return join(folder, 'pyspark');
}

export interface Server {
  port: number;
  /** The file that it logs to. */
  log: string;
  stop(): Promise<void>;
}

/** A real Spark Connect server on loopback, with a catalogue and a warehouse of its own. */
export async function startSpark(master: string, settings: Record<string, string> = {}): Promise<Server> {
  const home = installed();
  const folder = mkdtempSync(join(tmpdir(), 'sluice-spark-'));
  const log = join(folder, 'server.log');
  const all = {
    'spark.connect.grpc.binding.address': '127.0.0.1',
    'spark.connect.grpc.binding.port': '0',
    'spark.driver.host': '127.0.0.1',
    'spark.driver.memory': '2g',
    'spark.local.dir': folder,
    'spark.ui.enabled': 'false',
    'spark.sql.shuffle.partitions': '2',
    // Java starts sooner with its quick compiler alone.
    'spark.driver.extraJavaOptions': '-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m -XX:+UseParallelGC',
    ...settings,
  };
  const options = Object.entries(all).flatMap((setting) => ['--conf', setting.join('=')]);
  const main = ['--class', 'org.apache.spark.sql.connect.service.SparkConnectServer', 'spark-internal'];
  const output = openSync(log, 'w');
  const server = spawn(join(home, 'bin/spark-submit'), ['--master', master, ...options, ...main], {
    cwd: folder,
    env: { ...process.env, SPARK_HOME: home, SPARK_LOCAL_IP: '127.0.0.1', SPARK_SCALA_VERSION: '2.13' },
    stdio: ['ignore', output, output],
  });
  const ended = once(server, 'exit');
  const kill = (): boolean => server.kill();
  process.once('exit', kill);
  const stop = async (): Promise<void> => {
    kill();
    await ended;
    // Workers keep their files in Spark's own folder.
    for (const path of [folder, join(home, 'work')]) rmSync(path, { recursive: true, force: true });
  };
  for (; server.exitCode === null && server.signalCode === null; await pause(200)) {
    const [, port] = /Spark Connect server started at: .*:(\d+)\n/.exec(readFileSync(log, 'utf8')) ?? [];
    if (port) return { port: Number(port), log, stop };
  }
  throw new Error(`Spark did not start:\n${readFileSync(log, 'utf8')}`);
}
