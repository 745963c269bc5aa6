// Voila starts a typesetter on every page. This stands in for it where there is nothing to typeset.
window.MathJax = { Hub: { Config() {}, Configured() {}, Queue() {}, Register: { StartupHook() {} } } };
