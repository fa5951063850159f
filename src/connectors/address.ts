import { SluiceError } from '../errors/sluice-error';
import { listed } from '../errors/wording';
import { isLoopback } from '../http/hosts';
import { hider } from '../http/secrets';

const SCHEMES = { postgres: 'postgres', postgresql: 'postgres', mysql: 'mysql', mariadb: 'mysql' } as const;
const PORTS = { postgres: 5432, mysql: 3306 };
const TLS_MODES = ['verify-full', 'require', 'disable'] as const;

export interface Address {
  /** The property that holds it. */
  connection: string;
  system: keyof typeof PORTS;
  host: string;
  port: number;
  user: string;
  password: string;
  database: string;
  /** As PostgreSQL's `sslmode`: `require` encrypts, but trusts any certificate. */
  tls: (typeof TLS_MODES)[number];
  /** The file of the authority that signed the server's certificate. */
  authority?: string;
  /** The server and the database, for messages. */
  place: string;
  hidden(text: string): string;
}

/** Nothing where `text` is no database's address. */
export function placeIn(text = ''): string | undefined {
  try {
    return addressIn('', text).place;
  } catch {
    return undefined;
  }
}

/** No message quotes `text`, since a password may be anywhere in an address that is mistyped. */
export function addressIn(connection: string, text: string): Address {
  function refuse(
    flaw: string,
    remedy = 'Write it as postgres://USER:PASSWORD@HOST/DATABASE, or with mysql://. In a password, write #, /, ? and % as %23, %2F, %3F and %25.',
  ): never {
    throw new SluiceError({ field: 'connection', cause: `The property ${connection} ${flaw}.`, remedy });
  }
  const decoded = (part: string): string => {
    try {
      return decodeURIComponent(part);
    } catch {
      return refuse('has a % that stands for no character');
    }
  };
  const url = URL.canParse(text.trim()) ? new URL(text.trim()) : refuse("is not a database's address");
  const scheme = url.protocol.slice(0, -1);
  if (!Object.hasOwn(SCHEMES, scheme))
    refuse('names no database that Sluice knows', 'Start it with postgres:// or mysql://.');
  if (!url.hostname || url.pathname.length < 2 || url.hash || `${url.pathname}${url.search}`.includes('@'))
    refuse('does not name a host and a database');
  if ([...url.searchParams.keys()].some((key) => key !== 'sslmode' && key !== 'sslrootcert'))
    refuse('has a setting that Sluice does not know', 'Keep only sslmode and sslrootcert.');
  const authority = url.searchParams.get('sslrootcert') ?? undefined;
  const mode = url.searchParams.get('sslmode') ?? (isLoopback(url) && !authority ? 'disable' : 'verify-full');
  const tls =
    TLS_MODES.find((known) => known === mode) ?? refuse('has an unknown sslmode', `Use ${listed(TLS_MODES, 'or')}.`);
  const system = SCHEMES[scheme as keyof typeof SCHEMES];
  const [port, password, database] = [
    Number(url.port || PORTS[system]),
    decoded(url.password),
    decoded(url.pathname.slice(1)),
  ];
  return {
    connection,
    system,
    host: url.hostname.replace(/^\[(.*)]$/, '$1'),
    port,
    user: decoded(url.username),
    password,
    database,
    tls,
    authority,
    place: `${url.hostname}:${port}/${database}`,
    hidden: hider([password]),
  };
}
