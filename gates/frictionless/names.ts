// The file names that tell a Frictionless descriptor.

/** Those that the preset takes when `descriptor` is left out. */
export const descriptorName =
  /(^|[/.])data(package|resource)\.(json|ya?ml)$|\.(package|resource)\.(json|ya?ml)$/;

/** Those that `init` reads even when their text does not look like one. */
export const usualName = /(^|[/.])data(package|resource)\.\w+$|\.(package|resource)\.\w+$/i;
