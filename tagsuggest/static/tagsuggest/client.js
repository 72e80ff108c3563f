// Talks to the REST API.

const TIMEOUT_MS = 10_000;

export class Client {
  #options;
  #input;
  #newest = new Map();

  constructor(options, input) {
    this.#options = options;
    this.#input = input;
  }

  /** The endpoint's JSON, or null on any failure: the form must go on working regardless. */
  async call(endpoint, body, controller = new AbortController()) {
    const timer = setTimeout(() => controller.abort(), TIMEOUT_MS);
    try {
      const response = await fetch(this.#options.urls[endpoint], {
        method: body ? "POST" : "GET",
        headers: { "Content-Type": "application/json", [this.#options.csrfHeader]: this.#token() },
        body: body && JSON.stringify(body),
        signal: controller.signal,
      });
      return response.ok ? await response.json() : null;
    } catch {
      return null;
    } finally {
      clearTimeout(timer);
    }
  }

  /** Call after `delay` ms and pass the answer to `show`, unless a newer question came since. */
  ask(endpoint, body, delay, show) {
    this.cancel(endpoint);
    const controller = new AbortController();
    const timer = setTimeout(async () => {
      const answer = await this.call(endpoint, body, controller);
      if (this.#newest.get(endpoint)?.controller === controller) show(answer);
    }, delay);
    this.#newest.set(endpoint, { controller, timer });
  }

  cancel(endpoint) {
    const question = this.#newest.get(endpoint);
    this.#newest.delete(endpoint);
    clearTimeout(question?.timer);
    question?.controller.abort();
  }

  #token() {
    const field = "[name=csrfmiddlewaretoken]";
    const prefix = `${this.#options.csrfCookie}=`;
    return (
      (this.#input.form?.querySelector(field) ?? document.querySelector(field))?.value ||
      this.#options.csrfToken ||
      document.cookie.split("; ").find((cookie) => cookie.startsWith(prefix))?.slice(prefix.length) ||
      ""
    );
  }
}
