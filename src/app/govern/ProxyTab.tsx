import type { ReactElement } from 'react';
import type { CallNode } from '../../nodes/govern-call';
import { FormRow } from '../environment/form';
import { useServer } from '../environment/server';
import { withoutSignIn } from '../environment/values';
import { Segmented } from '../inspector/controls/Segmented';
import { setValues } from '../inspector/field-edits';
import { ProblemText } from '../inspector/ProblemNote';
import { NO_PROXY } from '../../services/fetch.browser';
import { propertyFor } from '../services/run/secrets';
import { Button } from '../ui/Button';
import { SecretField } from './SecretField';
import { TemplateInput } from './TemplateInput';

const WAYS = [
  { value: 'none', label: 'None' },
  { value: 'basic', label: 'Basic' },
  { value: 'digest', label: 'Digest' },
] as const;

export function ProxyTab({ node }: { node: CallNode }): ReactElement {
  const { offer } = useServer();
  const { url = '', authentication = 'none', user, password } = node.proxy ?? {};
  if (node.url === undefined && !node.proxy)
    return <p>A proxy needs a URL of the node's own. Tick Override Environment Govern URL on the Request tab.</p>;
  const set = (values: CallNode['proxy'], gesture?: string): void =>
    setValues(node, { proxy: { ...node.proxy, ...values } }, gesture);
  return (
    <>
      <FormRow label="Proxy URL">
        {(id) => (
          <TemplateInput
            id={id}
            value={url}
            placeholder="http://proxy.example.com:3128"
            onChange={(text) => set({ url: withoutSignIn(text) }, id)}
          />
        )}
      </FormRow>
      <FormRow label="Authentication">
        {() => (
          <Segmented
            label="Authentication"
            choices={WAYS}
            value={authentication}
            onChange={(way) => set({ authentication: way })}
          />
        )}
      </FormRow>
      {authentication !== 'none' && (
        <>
          <FormRow label="Username">
            {(id) => <TemplateInput id={id} value={user} onChange={(text) => set({ user: text }, id)} />}
          </FormRow>
          <SecretField
            label="Password"
            value={password}
            property={propertyFor(node.name, 'proxyPassword')}
            address={url}
            onChange={(reference) => set({ password: reference }, 'proxy password')}
          />
        </>
      )}
      {node.proxy && (
        <div>
          <Button onClick={() => setValues(node, { proxy: undefined })}>Use no proxy</Button>
        </div>
      )}
      {!offer && <ProblemText isCalm {...NO_PROXY} />}
    </>
  );
}
