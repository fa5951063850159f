import type { ReactElement } from 'react';
import { nameFollowingColumn } from '../../../flow/naming';
import { BUILT_INS } from '../../../services/built-in';
import { isBuiltIn, serviceNamed } from '../../../services/lookup';
import type { Registry } from '../../../workspace/registry.browser';
import type { EditorProps } from '../../inspector/fields/editor';
import { Frame, Note } from '../../inspector/fields/Frame';
import { ProblemText } from '../../inspector/ProblemNote';
import { editFlow, useFlow } from '../../state/flow-store';
import { navigate } from '../../state/route';
import { Button } from '../../ui/Button';
import type { Option } from '../../ui/options';
import { Picker } from '../../ui/Picker';
import { openEntry } from '../page/store';
import { placeOf, useRegistry } from '../registry';
import { type ServiceChoice, withChoice } from './edits';
import { useService } from './use-service';
import { otherVersionOf, withVersion } from './versions';

function choicesOf({ rules, services }: Registry, copies: Registry['services'] = []): (Option & ServiceChoice)[] {
  const onlyHere = copies.filter(({ name }) => !serviceNamed(name, services));
  return [
    ...rules.flatMap(({ name, service: used, parameters }) => {
      const service = serviceNamed(used, services);
      return service ? { value: name, help: `Saved rule, on ${used}`, service, parameters } : [];
    }),
    ...[...services, ...onlyHere, ...BUILT_INS].map((service) => ({
      value: service.name,
      help: placeOf(service),
      service,
    })),
  ];
}

export function ServiceEditor({ id, node, field, value, columns }: EditorProps<string>): ReactElement {
  const [registry, service] = [useRegistry(), useService(node)];
  const choices = choicesOf(
    registry,
    useFlow(({ flow }) => flow.services),
  );
  const registered = registry.services.find(({ name }) => name === value);
  const other = service && !isBuiltIn(service) ? otherVersionOf(service, registry.services) : undefined;
  const pick = (picked: string): void => {
    const choice = choices.find((candidate) => candidate.value === picked);
    if (choice && picked !== value)
      editFlow((flow) => nameFollowingColumn(flow, withChoice(flow, node, choice, columns), node.name));
  };
  const openRegistry = (): void => {
    if (service && (registered || isBuiltIn(service))) openEntry({ kind: 'service', name: service.name });
    navigate({ page: 'services', flowId: useFlow.getState().id });
  };
  const link = (
    <Button variant="link" onClick={openRegistry}>
      Registry
    </Button>
  );
  return (
    <Frame id={id} field={field} aside={link} note={service?.description ?? ''}>
      <Picker
        {...{ id, value }}
        label={field.label}
        placeholder="A service or a rule"
        options={choices}
        onPick={pick}
      />
      {service && !isBuiltIn(service) && <Note>Called on Run only, at {service.location}</Note>}
      {service && other && (
        <ProblemText isCalm cause={`The registry's ${other.service.name} differs from what this flow holds.`} remedy="">
          <Button variant="link" onClick={() => editFlow((flow) => withVersion(flow, service.name, other.service))}>
            Use the registry's
          </Button>
        </ProblemText>
      )}
    </Frame>
  );
}
