import { forSheet } from '../../files/table';
import { setFields } from '../../flow/edits';
import type { SourceNode } from '../../nodes/source';
import type { ProfileSubject } from '../../workspace/records';
import type { StatusRef, TableRef } from './protocol';
import type { FlowRef } from './requests';

/** The rows that a profile is of. Another sheet has other columns, so the source's own types do not apply to it. */
export function tableOf(of: FlowRef, subject: ProfileSubject): Exclude<TableRef, StatusRef> {
  if ('stored' in subject) return subject;
  const { source, sheet } = subject;
  const node: SourceNode | undefined = of.flow.nodes.find(({ name }) => name === source);
  if (sheet === undefined || sheet === node?.read?.sheet) return { of, node: source };
  const read = forSheet(node?.read, sheet);
  return { of: { ...of, flow: setFields(of.flow, source, { read, types: undefined }) }, node: source };
}
