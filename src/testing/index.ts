export { type AdmissionReview, admissionReview, type ReviewOptions } from './admission-review.ts';
export { applyPatch } from './apply-patch.ts';
export { loadObjects, parseObjects } from './objects.ts';
export type { ExpectedFinding, PolicyCase, Write } from './policy-case.ts';
export { runCase } from './run-case.ts';
export { inventoryOf, type TestSetup, testApp, testContext } from './test-app.ts';
