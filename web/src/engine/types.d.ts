import type { About } from "../types.js";

export interface Written {
  file: Blob;
  /** What the file's format can't hold. */
  leftOut: string | null;
}

/** A refusal rejects with its cause, and an aborted request with its signal's reason. */
export interface Engine {
  /** How many long requests are worth making at once. */
  lanes: number;
  fetchAbout(): Promise<About>;
  fetchLines(
    route: string,
    body: string,
    signal: AbortSignal | undefined,
    onLine: (text: string) => void,
  ): Promise<void>;
  fetchFile(route: string, body: string, signal: AbortSignal | undefined): Promise<Written>;
  /** So that the page knows of a stopped server even while it asks for nothing. */
  keepListening(): void;
}

/** A worker's last message for a request. */
export type End = ({ error: string } | { type: string; leftOut: string | null; body: Uint8Array<ArrayBuffer> }) & {
  /** Whether the worker should not be used again. */
  isSpent: boolean;
};
