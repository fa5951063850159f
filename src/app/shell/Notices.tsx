import { X } from 'lucide-react';
import { type ReactElement, useEffect, useState } from 'react';
import { Button, IconButton } from '../ui/Button';
import { dismiss, type Notice, useNotices } from '../ui/notices';
import { Status } from '../ui/Status';
import styles from './Shell.module.css';

const SHOWN_FOR = 10_000;

function NoticeCard({ id, text, isProblem, action }: Notice): ReactElement {
  const [isAttended, setAttended] = useState(false);
  useEffect(() => {
    if (isProblem || isAttended) return undefined;
    const timer = setTimeout(() => dismiss(id), SHOWN_FOR);
    return () => clearTimeout(timer);
  }, [id, isProblem, isAttended]);

  const act = (): void => {
    dismiss(id);
    action?.run();
  };
  return (
    <div
      className={styles.notice}
      role={isProblem ? 'alert' : 'status'}
      onPointerEnter={() => setAttended(true)}
      onPointerLeave={() => setAttended(false)}
      onFocus={() => setAttended(true)}
      onBlur={() => setAttended(false)}
    >
      {isProblem && <Status tone="rejected" />}
      <p>{text}</p>
      {action && <Button onClick={act}>{action.label}</Button>}
      <IconButton label="Dismiss" icon={X} onClick={() => dismiss(id)} />
    </div>
  );
}

export function Notices(): ReactElement {
  const { notices } = useNotices();
  return (
    <section className={styles.notices} aria-label="Notices" aria-live="polite">
      {notices.map((notice) => (
        <NoticeCard key={notice.id} {...notice} />
      ))}
    </section>
  );
}
