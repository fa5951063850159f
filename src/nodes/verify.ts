import { listed } from '../errors/wording';
import { phrase, strong } from '../expression/words';
import { builtInNamed, subjectOf } from '../services/lookup';
import { problemsOfUse, type ServiceUse } from '../services/settings';
import { CONSTRAINT_FIELDS } from './constraint';
import { USE_FIELDS } from './dq-service';
import { defineKind } from './kind';

const columnsOf = ({ inputs = {} }: ServiceUse): string => listed(Object.values(inputs).filter((name) => name.trim()));

export const verify = defineKind({
  kind: 'verify',
  role: 'constraint',
  group: 'Constraints',
  label: 'Valid value',
  help: 'A value must be a valid IBAN, VAT number, phone number or the like, as a built-in service judges it. No cell changes.',
  icon: 'sparkles',
  prefix: 'VALID',
  dimension: 'Validity',
  fields: {
    ...USE_FIELDS,
    service: {
      ...USE_FIELDS.service,
      label: 'Must be a valid',
      editor: 'verifier',
      help: 'A built-in service. A row fails where that says INVALID.',
    },
    parameters: { ...USE_FIELDS.parameters, help: "Values for the service's parameters, the same for every row." },
    ...CONSTRAINT_FIELDS,
  },
  summary: (node) => (columnsOf(node) ? `${columnsOf(node)} valid` : 'Valid value'),

  passesWhen(node) {
    const service = builtInNamed(node.service);
    const column = node.inputs?.[service?.inputColumns[0]?.name ?? ''];
    return service && column?.trim()
      ? phrase(strong(column), ' is a ', strong(`valid ${subjectOf(service)}`))
      : undefined;
  },

  problems(node, services) {
    if (builtInNamed(node.service) || !services.some(({ name }) => name === node.service))
      return [...problemsOfUse(node, [])];
    const cause = `${node.service} is not built in, and a rule cannot call out.`;
    return [{ field: 'service', cause, remedy: 'Use it in a DQ service node.' }];
  },

  check: async (node, rows, { job }) => (await import('./service-step')).serviceCheck(node, rows, job),
});
