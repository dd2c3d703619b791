// Says so if the browser lacks what the page needs. Any browser must be able to read this file.
(function () {
  function hasAll() {
    return (
      "toSorted" in Array.prototype &&
      "hasOwn" in Object &&
      "throwIfAborted" in AbortSignal.prototype &&
      "ariaPressed" in Element.prototype &&
      "DecompressionStream" in window &&
      CSS.supports("selector(:has(a))") &&
      CSS.supports("width: 1cqw")
    );
  }
  const globals = "AbortSignal" in window && "WebAssembly" in window && "CSS" in window;
  const message = document.getElementById("too-old");
  if (message) message.hidden = globals && hasAll();
})();
