import { Plus, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { type CallParameter, isWrite } from '../../govern/call';
import type { Endpoint } from '../../govern/endpoints';
import type { CallNode } from '../../nodes/govern-call';
import { TableHead } from '../environment/form';
import form from '../environment/form.module.css';
import { setValues, unlessEmpty } from '../inspector/field-edits';
import { Note } from '../inspector/fields/Frame';
import { Button, IconButton } from '../ui/Button';
import { Menu, MenuItem, MenuSeparator } from '../ui/Menu';
import styles from './dialog.module.css';
import { namesAssetType } from './edits';
import { ListPicker } from './ListPicker';
import { useEndpoints } from './lists';
import { TemplateInput } from './TemplateInput';

const PLACES = { path: 'Path', query: 'Query', body: 'Body' };

interface LineProps {
  node: CallNode;
  parameter: CallParameter;
  index: number;
  endpoint?: Endpoint;
}

function Line({ node, parameter, index, endpoint }: LineProps): ReactElement {
  const { parameters = [] } = node;
  const [isBody, value] = [parameter.in === 'body', String(parameter.value ?? '')];
  const name = isBody ? 'the body' : parameter.name || `parameter ${index + 1}`;
  const change = (values: Partial<CallParameter>): void =>
    setValues(
      node,
      { parameters: parameters.with(index, { ...parameter, ...values }) },
      `${index} ${Object.keys(values).join()}`,
    );
  const help = parameter.in === 'query' && endpoint?.query.find((known) => known.name === name)?.description;
  return (
    <tr>
      <td>{PLACES[parameter.in]}</td>
      {!isBody && (
        <td>
          <input
            aria-label={`Name of parameter ${index + 1}`}
            spellCheck={false}
            value={parameter.name ?? ''}
            onChange={({ target }) => change({ name: target.value })}
          />
        </td>
      )}
      <td colSpan={isBody ? 2 : 1}>
        <div className={styles.cell}>
          <TemplateInput
            label={`Value of ${name}`}
            isLong={isBody}
            value={value}
            onChange={(text) => change({ value: text })}
          />
          {help && <Note>{help}</Note>}
          {namesAssetType(parameter) && (
            <ListPicker
              of="types"
              node={node}
              label="Asset type"
              uid={value}
              onPick={(uid) => change({ value: uid })}
            />
          )}
          {parameter.name === '_ownedBy' && !value.includes('${') && (
            <ListPicker node={node} of="owners" label="Owner" uid={value} onPick={(uid) => change({ value: uid })} />
          )}
        </div>
      </td>
      <td>
        <IconButton
          label={`Remove ${name}`}
          icon={X}
          onClick={() => setValues(node, { parameters: unlessEmpty(parameters.toSpliced(index, 1)) })}
        />
      </td>
    </tr>
  );
}

export function ParametersGrid({ node }: { node: CallNode }): ReactElement {
  const { method = 'GET', parameters = [] } = node;
  const endpoint = useEndpoints(node).find((known) => known.method === method && known.path === node.path);
  const unused =
    endpoint?.query.filter(({ name }) => !parameters.some((one) => one.in === 'query' && one.name === name)) ?? [];
  const add = (place: CallParameter['in'], name = '', value = ''): void =>
    setValues(node, { parameters: [...parameters, { in: place, name, value }] });
  return (
    <>
      <div className={form.spread}>
        <h3>Call Parameters</h3>
        <Menu trigger={<Button icon={Plus}>Add</Button>}>
          {unused.map(({ name }) => (
            <MenuItem key={name} hint="Query" onSelect={() => add('query', name)}>
              {name}
            </MenuItem>
          ))}
          {unused.length > 0 && <MenuSeparator />}
          <MenuItem onSelect={() => add('query')}>Another query parameter</MenuItem>
          <MenuItem onSelect={() => add('path')}>A path parameter</MenuItem>
          <MenuItem
            disabled={!isWrite(node) || parameters.some((one) => one.in === 'body')}
            onSelect={() => add('body', 'body', endpoint?.body ?? '{}')}
          >
            A JSON body
          </MenuItem>
        </Menu>
      </div>
      {parameters.length > 0 && (
        <table aria-label="Call Parameters" className={`${form.table} ${styles.parameters}`}>
          <TableHead titles={['In', 'Name', 'Value', 'Remove']} />
          <tbody>
            {parameters.map((parameter, index) => (
              <Line key={index} {...{ node, parameter, index, endpoint }} />
            ))}
          </tbody>
        </table>
      )}
      <Note>Sluice follows every page of a reply by itself.</Note>
    </>
  );
}
