import type { ServiceNode } from '../../../nodes/dq-service';
import { type Service, serviceNamed } from '../../../services/lookup';
import { useFlow } from '../../state/flow-store';

/** The built-in that a node names, or the flow's own copy of its custom service. */
export const useService = (node: ServiceNode): Service | undefined =>
  useFlow(({ flow }) => serviceNamed(node.service, flow.services));
