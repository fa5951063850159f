import type { Flow } from '../../flow/flow';
import type { TemplateValues } from '../../http/values';
import type { BrowserPython } from '../../services/python.browser';
import type { ServerAccess } from '../../workspace/consents.browser';

export interface FlowRef {
  id: string;
  flow: Flow;
}

/** The properties and parameters of a run or a test. The worker keeps them for no longer. */
export type Supplied = TemplateValues & { server?: ServerAccess };

export type PagePython = Pick<BrowserPython, 'ask' | 'end'>;
