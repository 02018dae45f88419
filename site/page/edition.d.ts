// build.py writes edition.js, which says what this edition of the site is made of.

/** A gzip file of files, named after its content. `modules` are those that Python finds in it. */
export type Part = { file: string; bytes: number; label: string; modules: string[] };

export const edition: {
  parts: Record<string, Part>;
  /** The parts that the first edge needs. */
  first: string[];
  /** The parts that wait until a job needs them. The rest are fetched after the first edge. */
  large: string[];
  longJobs: string[];
  /** The jobs whose one answer was found when the site was built. */
  answers: Record<string, unknown>;
  /** Where the site is hosted, and the git URL of the package, if the build was told. */
  address: string | null;
  source: string | null;
};
