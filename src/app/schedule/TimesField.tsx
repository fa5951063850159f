import { type ReactElement, useState } from 'react';
import styles from './schedule.module.css';

/** By the day, month and weekday of cron's notation. */
const DAYS = {
  '* * *': 'Every day',
  '* * 1-5': 'Monday to Friday',
  ...Object.fromEntries(
    ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'].map((day, i) => [
      `* * ${i + 1}`,
      `Every ${day}`,
    ]),
  ),
  '1 * *': 'The first of the month',
  'L * *': 'The last of the month',
};

const [HOURLY, OTHER, NEVER] = ['0 * * * *', 'other', ''];

interface TimesFieldProps {
  id: string;
  /** In cron's notation. */
  times?: string;
  /** The words for no times at all, where that is a choice. */
  never?: string;
  onChange: (times?: string) => void;
}

export function TimesField({ id, times, never, onChange }: TimesFieldProps): ReactElement {
  const [, minute = '0', hour = '6', days = OTHER] = /^(\d+) (\d+) (.*)$/.exec(times ?? '') ?? [];
  const [isTyped, setTyped] = useState(false);
  const known = times === undefined ? NEVER : times === HOURLY ? HOURLY : days in DAYS ? days : OTHER;
  const choice = isTyped && times !== undefined ? OTHER : known;
  function choose(value: string): void {
    setTyped(value === OTHER);
    if (value === OTHER) onChange(times ?? HOURLY);
    else onChange(value in DAYS ? `${minute} ${hour} ${value}` : value || undefined);
  }
  function setClock(clock: string): void {
    const [hours, minutes] = clock.split(':').map(Number);
    if (clock) onChange(`${minutes} ${hours} ${days}`);
  }
  return (
    <div className={styles.line}>
      <select id={id} value={choice} onChange={({ target }) => choose(target.value)}>
        {never && <option value={NEVER}>{never}</option>}
        <option value={HOURLY}>Every hour</option>
        {Object.entries(DAYS).map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
        <option value={OTHER}>Other times, as for cron</option>
      </select>
      {choice in DAYS && (
        <label>
          at
          <input
            type="time"
            required
            aria-label="Time of day"
            defaultValue={`${hour.padStart(2, '0')}:${minute.padStart(2, '0')}`}
            onChange={({ target }) => setClock(target.value)}
          />
        </label>
      )}
      {choice === OTHER && (
        <input
          required
          aria-label="Times in cron's notation"
          value={times}
          onChange={({ target }) => onChange(target.value)}
        />
      )}
    </div>
  );
}
