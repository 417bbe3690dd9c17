import { create } from 'zustand';
import type { Tone } from '#/dashboard/lib/tone.ts';

export interface Toast {
  /** A toast replaces an earlier toast with the same id. Defaults to `title`. */
  id: string;
  title: string;
  /** Appended to the title and truncated to one line. */
  subject?: string;
  description?: string;
  /** A `warn` or `danger` toast stays until it is dismissed. */
  tone?: Tone;
  action?: { label: string; shortcut?: string; run: () => void };
}

/** Shared by all `disabledReason` toasts, so that only one is visible at a time. */
export const DISABLED_REASON_TOAST_ID = 'why-not';

export const useToastStore = create<{ toasts: Toast[] }>(() => ({ toasts: [] }));

export function toast(content: Omit<Toast, 'id'> & { id?: string }): void {
  const id = content.id ?? content.title;
  useToastStore.setState(({ toasts }) => ({
    toasts: [...toasts.filter((other) => other.id !== id), { ...content, id }],
  }));
}

export function dismissToast(id: string): void {
  useToastStore.setState(({ toasts }) => ({ toasts: toasts.filter((other) => other.id !== id) }));
}

export function clearToasts(): void {
  useToastStore.setState({ toasts: [] });
}
