import { defineConfig } from "vite";

export default defineConfig({
  // Vite does not scan workers, and would bundle the library's dependencies only in mid-load.
  optimizeDeps: { entries: ["index.html", "worker.ts"] },
});
