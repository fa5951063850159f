import * as z from 'zod';
import { CATEGORIES, hostedAt } from '../services/definition';
import { builtInNamed } from '../services/lookup';
import { mappedOutputs, problemsOfUse } from '../services/settings';
import { hostOf } from '../services/templates';
import { field } from './field';
import { defineKind, type NodeOf } from './kind';
import { STEWARD_FIELDS } from './stewardship';

const hasService = ({ service }: Record<string, unknown>): boolean => service !== undefined;

/** Which service, and what it is given. */
export const USE_FIELDS = {
  service: field(z.string(), {
    label: 'Service',
    editor: 'service',
    help: "A built-in service, or one of the flow's `services`.",
    required: true,
  }),
  inputs: field(z.record(z.string(), z.string()), {
    label: 'Inputs',
    applies: hasService,
    editor: 'service-inputs',
    help: "The column for each of the service's inputs.",
  }),
  parameters: field(z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])), {
    label: 'Parameters',
    applies: hasService,
    editor: 'service-parameters',
    help: "Values for the service's parameters, the same for every row. An external or hosted service's may hold a `${property}`.",
  }),
};

const fields = {
  ...USE_FIELDS,
  outputs: field(z.record(z.string(), z.string()), {
    label: 'Outputs',
    applies: hasService,
    editor: 'service-outputs',
    help: 'The column for each output that is wanted. An existing column is overwritten, and a new one is added at the end.',
  }),
  reject: field(z.array(z.enum(CATEGORIES)), {
    label: 'Send to the error table',
    editor: 'categories',
    help: 'Rows of these categories go to the error table, as they came in.',
    section: 'failure',
    default: ['INVALID'],
  }),
  ...STEWARD_FIELDS,
};

export type ServiceNode = NodeOf<typeof fields>;

const isCustom = ({ service }: ServiceNode): boolean => !builtInNamed(service);

export const dqService = defineKind({
  kind: 'dq-service',
  role: 'step',
  group: 'Services',
  label: 'DQ service',
  help: 'Verifies and cleanses values, and tags each row VALID, CLEANSED, INVALID or MISSING.',
  icon: 'sparkles',
  prefix: 'DQ',
  dimension: 'Validity',
  fields,
  summary: ({ service }) => service || 'DQ service',
  problems: (node, services) => [...problemsOfUse(node, services)],
  writes: (node) => mappedOutputs(node).map(([, column]) => column),
  callsOut: isCustom,
  rejectsTogether: (node) => !isCustom(node),
  canAddRows: ({ service }, services) => services.some(({ name, batchSize }) => name === service && batchSize === 1),

  contacts({ service }, services, values) {
    const location = services.find(({ name }) => name === service)?.location;
    if (!location) return {};
    const script = hostedAt(location);
    return script ? { scripts: [script.module] } : { hosts: [hostOf(location, values)] };
  },

  apply: async (node, rows, context, setting = {}) =>
    (await import('./service-step')).applyService(node, rows, context, setting),
});
