import { STATUS_CODES } from 'node:http';
import { describeProblem, type Problem } from '../errors/sluice-error';

const MODEL = 'com.tibco.tdq.common.model';

/** ibi Data Quality names the Java class of each response. */
const RESPONSE_TYPES = {
  list: 'java.util.ArrayList',
  text: 'java.lang.String',
  test: `${MODEL}.butler.ServiceValidationResponse`,
  service: `${MODEL}.rules.Service`,
  entity: 'org.springframework.http.ResponseEntity',
};

export interface Envelope {
  status: string;
  code: number;
  message: string | null;
  developerMessage: string | null;
  responseType: string | null;
  response: unknown;
  exception: null;
}

function envelope(code: number, filled: Partial<Envelope>): Envelope {
  const status = (STATUS_CODES[code] ?? '').toUpperCase().replaceAll(' ', '_');
  return {
    status,
    code,
    message: null,
    developerMessage: null,
    responseType: null,
    response: null,
    exception: null,
    ...filled,
  };
}

export const success = (type: keyof typeof RESPONSE_TYPES, response: unknown): Envelope =>
  envelope(200, { responseType: RESPONSE_TYPES[type], response });

export const deletion = (body: string | number): Envelope =>
  success('entity', { body, statusCode: 'OK', statusCodeValue: 200 });

export const failure = (code: number, problem: Problem): Envelope =>
  envelope(code, { message: describeProblem(problem) });
