// Stands where Microsoft's office.js would. Calls are queued until `sync`, nothing can be read before it is loaded, and
// any member that objects.py lacks is reported as a fault.
(() => {
  const { api, version, platform, url, theme, host } = SETTINGS;
  const MOST_BATCHES = 50;

  class OfficeError extends Error {
    constructor(code) {
      super(String(code));
      this.code = code;
    }
  }

  async function ask(verb, ...given) {
    const { value, error } = JSON.parse(await askWord(verb, JSON.stringify(given)));
    if (error) throw new OfficeError(error);
    return value;
  }

  function fault(code, message) {
    ask("fault", message);
    throw new OfficeError(code);
  }

  const identities = new WeakMap();
  let [handles, batches] = [0, 0];

  function described(type, name) {
    const found = api[type]?.[name];
    if (!found) fault("ApiNotFound", `${type}.${name} is not a call that the pane may make`);
    if (found.since > version) fault("ApiNotFound", `${type}.${name} needs WordApi 1.${found.since}`);
    return found;
  }

  class Context {
    queue = [];
    ended = false;
    document = this.proxy("Document", "document");
    application = this.proxy("Application", "application");

    push(command, receive) {
      if (this.ended) fault("InvalidObjectPath", `${command.name ?? "load"} was used after its Word.run had ended`);
      this.queue.push({ command, receive });
    }

    async sync() {
      const queued = this.queue.splice(0);
      if (++batches > MOST_BATCHES) fault("GeneralException", "too many batches are waiting");
      const answers = await ask(
        "sync",
        queued.map(({ command }) => command),
      ).finally(() => batches--);
      queued.forEach(({ receive }, at) => receive?.(answers[at]));
    }

    call(on, name, { kind, returns }, given) {
      const passed = given.map((each) => {
        const identity = identities.get(each);
        if (identity && identity.context !== this)
          fault("InvalidRequestContext", `${name} was given another run's object`);
        return identity ? { handle: identity.handle } : each;
      });
      if (kind === "result") {
        let answer;
        this.push({ on, name, arguments: passed }, (value) => (answer = { value }));
        return {
          get value() {
            return answer ? answer.value : fault("ValueNotLoaded", `${name} was read before a sync`);
          },
        };
      }
      const handle = String(++handles);
      this.push({ on, name, arguments: passed, handle });
      return returns ? this.proxy(returns, handle) : undefined;
    }

    proxy(type, handle, loaded = {}) {
      const itemType = type.endsWith("[]") && type.slice(0, -2);
      const load = (names) => {
        const fields = names.split(",").map((name) => name.trim().replace(/^items\//, ""));
        for (const name of fields) described(itemType || type, name);
        this.push({ on: handle, fields }, (answer) => {
          if (itemType) loaded.items = answer.map((values, at) => this.proxy(itemType, `${handle}.${at}`, values));
          else Object.assign(loaded, answer);
        });
        return self;
      };
      const self = new Proxy(
        {},
        {
          set: (_, name) => fault("AccessDenied", `${type}.${name} was written`),
          get: (_, name) => {
            if (typeof name === "symbol" || name === "then") return undefined;
            if (name === "load") return load;
            const member = itemType && name === "items" ? { kind: "scalar" } : described(type, name);
            if (member.kind === "object") return this.call(handle, name, member, []);
            if (member.kind !== "scalar") return (...given) => this.call(handle, name, member, given);
            return name in loaded
              ? loaded[name]
              : fault("PropertyNotLoaded", `${type}.${name} was read before it was loaded`);
          },
        },
      );
      identities.set(self, { context: this, handle });
      return self;
    }
  }

  async function run(batch) {
    const context = new Context();
    try {
      const result = await batch(context);
      if (context.queue.length) await context.sync();
      return result;
    } finally {
      context.ended = true;
    }
  }

  const settle = (promise, callback) =>
    promise.then(
      (value) => callback({ status: "succeeded", value }),
      ({ code }) => callback({ status: "failed", error: { code, message: "An internal error has occurred." } }),
    );

  const file = ({ number, size, sliceCount }) => ({
    size,
    sliceCount,
    getSliceAsync(index, callback) {
      const bytes = (encoded) => ({ index, data: Array.from(atob(encoded), (byte) => byte.charCodeAt(0)) });
      settle(ask("slice", number, index).then(bytes), callback);
    },
    closeAsync: (callback) => void settle(ask("close", number), callback),
  });

  const context = {
    platform,
    officeTheme: theme ?? undefined,
    requirements: {
      isSetSupported: (name, least) =>
        name === "WordApi" ? Number(least.split(".")[1]) <= version : platform !== "OfficeOnline",
    },
    ui: { openBrowserWindow: (address) => void ask("browse", address) },
    document: {
      url,
      getFileAsync(type, { sliceSize }, callback) {
        if (type !== "compressed") fault("InvalidArgument", `the file was asked for as ${type}`);
        settle(ask("open", sliceSize).then(file), callback);
      },
    },
  };

  globalThis.Office = {
    AsyncResultStatus: { Succeeded: "succeeded", Failed: "failed" },
    FileType: { Compressed: "compressed" },
    HostType: { Word: "Word" },
    PlatformType: { PC: "PC", Mac: "Mac", iOS: "iOS", OfficeOnline: "OfficeOnline" },
    /** Nothing else exists until the host has answered. */
    async onReady() {
      await new Promise((ready) => setTimeout(ready));
      if (host) Object.assign(globalThis, { Word: { run }, OfficeExtension: { Error: OfficeError } });
      if (host) Office.context = context;
      return { host, platform };
    },
  };
  history.pushState = history.replaceState = null;
  for (const name of ["alert", "confirm", "prompt"])
    globalThis[name] = () => fault("NotAllowed", `${name} is not allowed`);
})();
