import * as z from 'zod';
import { CATEGORIES } from '../services/definition';
import { field } from './field';
import type { NodeOf } from './kind';

const fields = {
  service: field(z.string(), {
    label: 'Service',
    help: "A built-in service, or one of the flow's `services`.",
    required: true,
  }),
  inputs: field(z.record(z.string(), z.string()), {
    label: 'Inputs',
    help: "The column for each of the service's inputs.",
  }),
  parameters: field(z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])), {
    label: 'Parameters',
    help: "Values for the service's parameters, the same for every row.",
  }),
  outputs: field(z.record(z.string(), z.string()), {
    label: 'Outputs',
    help: 'The column for each output that is wanted. An existing column is overwritten, and a new one is added at the end.',
  }),
  reject: field(z.array(z.enum(CATEGORIES)), {
    label: 'Send to the error table',
    help: 'Rows of these categories go to the error table, as they came in.',
    section: 'failure',
    default: ['INVALID'],
  }),
};

export type ServiceNode = NodeOf<typeof fields>;
