import { unfit } from '../../errors/omission';
import type { QualityRule } from '../contract';
import { OPERATORS, thresholdOf } from './threshold';

const METRICS = new Map([
  ['duplicateCount', 'duplicateValues'],
  ['nullCount', 'nullValues'],
  ['nullCheck', 'nullValues'],
  ['validValues', 'invalidValues'],
]);

/** Version 3.0 has a `rule` where 3.1 has a `metric`. */
export function asMetric(quality: QualityRule): QualityRule {
  if (quality.metric || !quality.rule) return quality;
  const { rule, validValues, ...others } = quality;
  const read: QualityRule = { ...others, metric: METRICS.get(rule) ?? rule };
  if (rule === 'validValues') read.arguments = { validValues, ...quality.arguments };
  else if (validValues !== undefined) unfit(`Its rule, ${rule}, takes no validValues.`);
  if (rule !== 'validValues' && rule !== 'nullCheck') return read;
  // These two state a demand, and are no count.
  if (!OPERATORS.some((key) => key in quality)) return { ...read, mustBe: 0 };
  return thresholdOf(quality).isZero ? read : unfit(`Version 3.0 does not say which rows ${rule} counts.`);
}
