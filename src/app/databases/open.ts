// The dialogs load when they are first wanted, so that work with files needs none of them.
import type { FlowNode } from '../../nodes/kind';
import { notifyOf } from '../ui/notices';

export const openSourceTable = (source?: FlowNode): void =>
  void import('./choosing').then(({ chooseSourceTable }) => chooseSourceTable(source), notifyOf);

export const openTargetTable = (target: FlowNode): void =>
  void import('./choosing').then(({ chooseTargetTable }) => chooseTargetTable(target), notifyOf);

export const openTableRules = async (source: FlowNode): Promise<void> =>
  (await import('./TakeRules')).offerRules(source);
