import { sparkAddress } from '../database/spark/address';
import { SparkSession } from '../database/spark/session.node';
import { Cluster } from '../run/portable/cluster';
import { assertFitForSpark, runOnCluster } from '../run/portable/spark-run';
import { openFlow } from './flow-input';
import { scratchJob } from './native-job';
import type { RunOptions, RunResult } from './types';

/** `engine` is a Spark Connect connection string. `out` is then a schema, and `inputs` are tables or paths there. */
export async function runOnSpark(flowPath: string, engine: string, options: RunOptions): Promise<RunResult> {
  const { out, inputs = {}, signal, onProgress, onNote } = options;
  const address = sparkAddress(engine, process.env.SPARK_CONNECT_AUTHENTICATE_TOKEN);
  const { flow } = await openFlow(flowPath, inputs);
  assertFitForSpark(flow, inputs);
  const cluster = new Cluster((statement, cancel) => session.execute(statement, cancel), out, signal);
  const session = await SparkSession.open(address, signal);
  try {
    return await scratchJob({ signal }, (local) => runOnCluster(flow, inputs, cluster, local, { onProgress }));
  } finally {
    const left = await cluster.clear();
    if (left) onNote?.(left);
    await session.close();
  }
}
