/** Runs in the page before its own scripts, so that both products are timed by the same code. */

/** Satisfied when an element matches `selector` and, if `text` is given, contains it. */
export type DomCondition = [selector: string, text?: string];

export interface RenderTiming {
  /** When the DOM first satisfied the conditions. */
  changed: number;
  /** When the frame that shows it had been laid out and painted. */
  rendered: number;
}

export interface ApiRequest {
  path: string;
  method: string;
  headers?: Record<string, string>;
  body?: object;
}

declare global {
  interface Window {
    probe: ReturnType<typeof createProbe>;
  }
}

/** This function is serialized into the page, so it cannot reference outer variables. */
export function createProbe(milestones: Record<string, DomCondition[]>) {
  const isSatisfied = ([selector, text = '']: DomCondition) =>
    [...document.querySelectorAll(selector)].some((element) =>
      (element instanceof HTMLTextAreaElement || element instanceof HTMLInputElement
        ? element.value
        : element.textContent
      ).includes(text),
    );

  function waitUntilRendered(conditions: DomCondition[]): Promise<RenderTiming> {
    if (conditions.every(isSatisfied))
      throw new Error(`Conditions were met before timing started: ${JSON.stringify(conditions)}`);
    return new Promise((resolve) => {
      const observer = new MutationObserver(check);
      const observerOptions = {
        subtree: true,
        childList: true,
        attributes: true,
        characterData: true,
      };
      observer.observe(document, observerOptions);
      // Typing changes a field's value without a mutation.
      addEventListener('input', check);

      function check() {
        if (!conditions.every(isSatisfied)) return;
        observer.disconnect();
        removeEventListener('input', check);
        const changed = performance.now();
        // A task that is posted from a frame's callback runs once that frame is painted.
        requestAnimationFrame(() => {
          const finish = () => resolve({ changed, rendered: performance.now() });
          void scheduler.postTask(finish, { priority: 'user-blocking' });
        });
      }
    });
  }

  const longTasks: PerformanceEntry[] = [];
  new PerformanceObserver((list) => longTasks.push(...list.getEntries())).observe({
    type: 'longtask',
  });

  let timing: Promise<number> | undefined;
  return {
    milestones: Object.fromEntries(
      Object.entries(milestones).map(([name, conditions]) => [name, waitUntilRendered(conditions)]),
    ),
    getUnmetConditions: (conditions: DomCondition[]) =>
      conditions.filter((condition) => !isSatisfied(condition)),
    /** Returns 0 if there was no long task. The browser reports only tasks over 50 ms. */
    getLongestTaskSince: (time: number) =>
      Math.max(0, ...longTasks.filter((task) => task.startTime >= time).map((t) => t.duration)),

    /** Starts timing at the `timeStamp` of the next input event. */
    awaitInput(conditions: DomCondition[]) {
      const started = new Promise<number>((resolve) => {
        for (const type of ['keydown', 'pointerdown', 'beforeinput', 'input']) {
          addEventListener(type, (event) => resolve(event.timeStamp), {
            capture: true,
            once: true,
          });
        }
      });
      const rendering = waitUntilRendered(conditions);
      timing = started.then(async (start) => (await rendering).rendered - start);
    },
    getElapsedTime: () => timing!,

    /** Sends a request outside the app, so that the app receives the write as a remote update. */
    async timeRequest({ path, method, headers, body }: ApiRequest, conditions: DomCondition[]) {
      const rendering = waitUntilRendered(conditions);
      const start = performance.now();
      const response = await fetch(path, {
        method,
        headers: { ...headers, 'content-type': 'application/json' },
        body: JSON.stringify(body),
      });
      if (!response.ok) throw new Error(`${path}: ${response.status} ${await response.text()}`);
      return (await rendering).rendered - start;
    },
  };
}
