import { Check, Copy } from 'lucide-react';
import { useEffect, useState, type ComponentProps, type ReactNode } from 'react';
import { copyText } from '#/dashboard/lib/clipboard.ts';
import { toast } from '#/dashboard/stores/toast.ts';
import { Button } from './button.tsx';

const FEEDBACK_DURATION_MS = 2000;

interface CopyButtonProps extends Pick<ComponentProps<typeof Button>, 'variant' | 'size'> {
  text: string;
  /** Such as "Copy key". */
  label: string;
  'data-autofocus'?: boolean;
}

export function CopyButton({ text, label, ...buttonProps }: CopyButtonProps): ReactNode {
  const [copied, setCopied] = useState<{ text: string }>();
  useEffect(() => {
    const timer = copied && setTimeout(() => setCopied(undefined), FEEDBACK_DURATION_MS);
    return () => clearTimeout(timer);
  }, [copied]);

  const isCopied = copied?.text === text;
  const copy = (): void =>
    void copyText(text).then(
      () => setCopied({ text }),
      (error: Error) => toast({ tone: 'danger', title: 'Not copied', description: error.message }),
    );
  return (
    <span className="relative inline-flex shrink-0">
      <Button {...buttonProps} icon={isCopied ? Check : Copy} onClick={copy}>
        {label}
      </Button>
      <span aria-live="polite" className="sr-only">
        {isCopied && 'Copied'}
      </span>
    </span>
  );
}
