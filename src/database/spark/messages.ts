import protobuf from 'protobufjs/light';

const field = (id: number, type = 'string'): { id: number; type: string } => ({ id, type });
const CALLER = { sessionId: field(1), user: field(2, 'User') };

/** The fields of Spark Connect's messages that Sluice uses, by their numbers on the wire. A request has its method's name. */
const MESSAGES = protobuf.Root.fromJSON({
  nested: {
    Empty: { fields: {} },
    User: { fields: { id: field(1) } },
    Query: { fields: { text: field(1) } },
    Relation: { fields: { query: field(10, 'Query') } },
    Plan: { fields: { relation: field(1, 'Relation') } },
    Reattach: { fields: { isAllowed: field(1, 'bool') } },
    Option: { fields: { reattach: field(1, 'Reattach') } },
    ExecutePlan: {
      fields: {
        ...CALLER,
        plan: field(3, 'Plan'),
        client: field(4),
        option: field(5, 'Option'),
        operation: field(6),
        serverSession: field(8),
      },
    },
    ReattachExecute: {
      fields: { ...CALLER, operation: field(3), client: field(4), lastReply: field(5), serverSession: field(6) },
    },
    ReleaseExecute: { fields: { ...CALLER, operation: field(3), client: field(4), all: field(5, 'Empty') } },
    Interrupt: { fields: { ...CALLER, client: field(3), scope: field(4, 'int32') } },
    ReleaseSession: { fields: { ...CALLER, client: field(3) } },
    Batch: { fields: { arrow: field(2, 'bytes') } },
    Reply: {
      fields: { batch: field(2, 'Batch'), id: field(13), complete: field(14, 'Empty'), serverSession: field(15) },
    },
  },
});

export interface SparkReply {
  id: string;
  batch: { arrow: Uint8Array } | null;
  /** Set on a statement's last reply. */
  complete: object | null;
  serverSession: string;
}

export const pathOf = (method: string): string => `/spark.connect.SparkConnectService/${method}`;

export const encoder =
  (method: string) =>
  (request: object): Buffer =>
    Buffer.from(MESSAGES.lookupType(method).encode(request).finish());

export const decodeReply = (bytes: Buffer): SparkReply =>
  MESSAGES.lookupType('Reply').decode(bytes) as unknown as SparkReply;
