// Generated from publish/js/entries/built-head.js by `npm run bundle`.
"use strict";(()=>{var a=t=>/\/(index\.html)?$/.test(t)?t:`${t.replace(/\/index$/,"")}/`;var e=a(location.pathname);e!==location.pathname&&history.replaceState(history.state,"",e+location.search+location.hash);})();
