import { Calendar, Hash, Type } from 'lucide-react';

/** A word and a picture for each type of column. */
export const COLUMN_TYPES = {
  text: { label: 'Text', Icon: Type },
  number: { label: 'Number', Icon: Hash },
  date: { label: 'Date', Icon: Calendar },
};
