export const TONE_CLASSES = {
  neutral: 'bg-pressed text-soft',
  accent: 'bg-accent-wash text-accent-ink',
  good: 'bg-good-wash text-good',
  warn: 'bg-warn-wash text-warn',
  danger: 'bg-danger-wash text-danger',
};

export type Tone = keyof typeof TONE_CLASSES;
