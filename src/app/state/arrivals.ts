import { SluiceError } from '../../errors/sluice-error';
import { emptyFlow, type Flow } from '../../flow/flow';
import { LARGEST_FLOW_FILE, parseFlow } from '../../flow/flow-file';
import { filesOf } from '../../flow/source-files';
import { sortOutReturns } from '../sharing/returns';
import { importZip, isExport } from '../project/transfer';
import { isScript, takeScript } from '../services/page/uploads';
import { flowWithoutSecrets } from '../services/run/secrets';
import { meansFile, sharedSubject, stemOf, subjectOf } from './file-names';
import { addSource, attachFiles } from './files';
import { useFlow } from './flow-store';
import { startFlow } from './open-flow';
import { designerOf, navigate } from './route';
import { useView } from './view-store';

const HEAD_BYTES = 65_536;
const FLOW_NAME = /(^|[./])flow\.json$/i;
const FLOW_NODES = /"nodes"\s*:\s*\[\s*[\]{]/;
const FLOW_KEYS = /"(version|kind)"\s*:/;
const CONTRACT_NAME = /\.(ya?ml|odcs\.json)$/i;
const CONTRACT_KIND = /"kind"\s*:\s*"DataContract"/;

type FlowReader = (file: File) => Promise<Flow>;

/** For a file that holds a flow or a contract. A damaged one must still count, so that its fault gets named. */
async function readerOf(file: File): Promise<FlowReader | undefined> {
  try {
    const head = await file.slice(0, HEAD_BYTES).text();
    const isObject = /^\s*\{/.test(head);
    if (CONTRACT_NAME.test(file.name) || (isObject && CONTRACT_KIND.test(head))) return readContractFile;
    const isFlow = FLOW_NAME.test(file.name) || (isObject && FLOW_NODES.test(head) && FLOW_KEYS.test(head));
    return isFlow ? readFlowFile : undefined;
  } catch {
    throw new SluiceError({
      cause: `${file.name} could not be read.`,
      remedy: 'Check that it is still there, and drop it again.',
    });
  }
}

const readFlowFile = async (file: File): Promise<Flow> =>
  flowWithoutSecrets(parseFlow(await file.slice(0, LARGEST_FLOW_FILE + 1).text(), file.name));

const readContractFile: FlowReader = async (file) => (await import('../contracts/open-contract')).openContract(file);

/** Data goes to the open flow, or else to a new one. */
function showDesigner(newName: string): void {
  const { id } = useFlow.getState();
  if (id) navigate(designerOf(id));
  else startFlow(emptyFlow(newName));
}

/** A file that comes back from an owner is never a source, wherever it is dropped. */
export async function receiveFiles(files: File[], options: Parameters<typeof receiveInputs>[1]): Promise<void> {
  for (const file of files.filter(isExport)) await importZip(file);
  const { id } = useFlow.getState();
  const { others, show } = await sortOutReturns(files.filter((file) => !isScript(file) && !isExport(file)));
  if (options.source !== undefined && others[0] && useFlow.getState().id !== id) {
    const cause = `${others[0].name} was not given to ${options.source}, since its flow was left before the file was open.`;
    throw new SluiceError({ cause, remedy: 'Drop it on that source again.' });
  }
  await receiveInputs(others, options);
  await show();
  await Promise.all(files.filter(isScript).map(takeScript));
  if (files.length > 0 && files.every(isScript)) navigate({ page: 'services', flowId: useFlow.getState().id });
}

/** Takes in flows, contracts and data files. With `wants: 'flow'`, one of them must be a flow. */
async function receiveInputs(files: File[], { source, wants }: { source?: string; wants?: 'flow' }): Promise<void> {
  const [first] = files;
  if (!first) return;
  const readers = await Promise.all(files.map(readerOf));
  if (wants === 'flow' && !readers.some(Boolean)) readers[0] = readFlowFile;
  const flows = await Promise.all(files.flatMap((file, i) => readers[i]?.(file) ?? []));
  const data = files.filter((_, i) => !readers[i]);
  // Checking a flow and drawing it would together make a long task.
  if (flows.length > 0) await new Promise((resolve) => setTimeout(resolve));

  if (source !== undefined && flows.length === 0) return attachFiles(files, source);
  const needs = (flow: Flow, file: File): boolean => filesOf(flow).some((path) => meansFile(path, file.name));
  const others = data.filter((file) => !flows.some((flow) => needs(flow, file)));
  const stored = flows.map((flow) => {
    startFlow(flow);
    const attached = attachFiles([
      ...data.filter((file) => needs(flow, file)),
      ...(flow === flows.at(-1) ? others : []),
    ]);
    // A flow that arrives whole is shown whole, not with its last source picked out.
    useView.setState({ selected: [], shown: undefined });
    return attached;
  });
  if (flows.length === 0) showDesigner(sharedSubject(data.map(({ name }) => name)) ?? subjectOf(first.name));
  await Promise.all(flows.length === 0 ? [attachFiles(data)] : stored);
}

/** Spreadsheets put cells on the clipboard as tab-delimited text. Other text has its separator worked out. */
export async function receiveCells(text: string, isFromSheet: boolean): Promise<void> {
  const { wellQuoted } = await import('../ui/clipboard-cells');
  const file = new File([isFromSheet ? wellQuoted(text) : text], 'Pasted cells.txt');
  showDesigner(stemOf(file.name));
  return addSource(file, isFromSheet ? { delimiter: '\t' } : undefined);
}
