import { Hammer } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { METHODS } from '../../govern/call';
import type { CallNode } from '../../nodes/govern-call';
import { Credentials } from '../environment/Connection';
import { FormRow, ShowSecret, Tick } from '../environment/form';
import form from '../environment/form.module.css';
import { activeEnvironment } from '../environment/store';
import { withoutSignIn } from '../environment/values';
import { Segmented } from '../inspector/controls/Segmented';
import { setValues } from '../inspector/field-edits';
import { Note } from '../inspector/fields/Frame';
import { propertyFor } from '../services/run/secrets';
import { Button } from '../ui/Button';
import { Sheet } from '../ui/Sheet';
import { BuildCall } from './BuildCall';
import { withPath } from './edits';
import { instanceOf } from './lists';
import { ParametersGrid } from './ParametersGrid';
import { SecretField } from './SecretField';
import { isStandIn, STAND_IN_LABEL } from './stand-in';
import { TemplateInput } from './TemplateInput';

const NO_OVERRIDE = { url: undefined, apiKey: undefined, apiSecret: undefined, proxy: undefined };

function OwnCredentials({ node }: { node: CallNode }): ReactElement {
  const [isShown, setShown] = useState(false);
  const field = (key: 'apiKey' | 'apiSecret', label: string, isPlain: boolean): ReactElement => (
    <SecretField
      label={label}
      value={node[key]}
      property={propertyFor(node.name, key)}
      address={node.url || 'Govern'}
      isShown={isPlain}
      onChange={(reference) => setValues(node, { [key]: reference }, key)}
    />
  );
  return (
    <>
      {field('apiKey', 'API Key', true)}
      {field('apiSecret', 'API Secret', isShown)}
      <ShowSecret checked={isShown} onChange={setShown} />
    </>
  );
}

function Instance({ node }: { node: CallNode }): ReactElement {
  const [isAuthorizing, setAuthorizing] = useState(false);
  const [overrides, instance, environment] = [node.url !== undefined, instanceOf(node), activeEnvironment().name];
  const hasOwn = overrides || node.apiKey !== undefined || node.apiSecret !== undefined;
  const origin =
    !overrides &&
    `From the environment ${environment}.${instance ? '' : ' Set it on the Environment page, or when you are asked.'}`;
  return (
    <>
      <FormRow label="Govern Instance URL" note={isStandIn(instance) ? STAND_IN_LABEL : origin}>
        {(id) =>
          overrides ? (
            <TemplateInput
              id={id}
              value={node.url}
              placeholder="https://govern.example.com"
              onChange={(url) => setValues(node, { url: withoutSignIn(url) }, id)}
            />
          ) : (
            <input id={id} readOnly value={instance ?? ''} placeholder="Not set" />
          )
        }
      </FormRow>
      <FormRow>
        {() => (
          <div className={form.spread}>
            <Tick checked={overrides} onChange={(isOn) => setValues(node, isOn ? { url: '' } : NO_OVERRIDE)}>
              Override Environment Govern URL
            </Tick>
            <Button disabled={overrides && !instance} onClick={() => setAuthorizing(true)}>
              Govern Authorization Values
            </Button>
          </div>
        )}
      </FormRow>
      {isAuthorizing && (
        <Sheet
          title="Govern Authorization Values"
          description={
            hasOwn
              ? "This node's own. What you type goes only to its present URL."
              : `Those of the environment ${environment}.`
          }
          onClose={() => setAuthorizing(false)}
        >
          {hasOwn ? <OwnCredentials node={node} /> : <Credentials />}
        </Sheet>
      )}
    </>
  );
}

export function RequestTab({ node }: { node: CallNode }): ReactElement {
  const [isBuilding, setBuilding] = useState(false);
  const choices = METHODS.map((value) => ({ value, label: value }));
  return (
    <>
      <Instance node={node} />
      <hr />
      <div className={form.spread}>
        <Note>Pick one of Govern's endpoints, or type the path yourself.</Note>
        <Button variant={node.path ? 'plain' : 'primary'} icon={Hammer} onClick={() => setBuilding(true)}>
          Build Call
        </Button>
      </div>
      <FormRow label="Method">
        {() => (
          <Segmented
            label="Method"
            choices={choices}
            value={node.method ?? 'GET'}
            onChange={(method) => setValues(node, { method })}
          />
        )}
      </FormRow>
      <FormRow label="Path">
        {(id) => (
          <TemplateInput
            id={id}
            value={node.path}
            placeholder="/api/v2/..."
            onChange={(path) => setValues(node, withPath(node, path), id)}
          />
        )}
      </FormRow>
      <ParametersGrid node={node} />
      {isBuilding && <BuildCall node={node} onClose={() => setBuilding(false)} />}
    </>
  );
}
