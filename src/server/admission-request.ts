import { isRecord, type KubeObject } from '../model/kube-object.ts';
import { shapeProblem } from '../model/object-shape.ts';
import type { Admission, ReviewRequest, UserInfo } from '../model/review-request.ts';
import { HttpError } from './http-error.ts';

export const API_VERSION = 'admission.k8s.io/v1';

export interface DecodedReview {
  uid: string;
  /** Absent for DELETE and CONNECT, which no check judges. */
  request?: ReviewRequest;
}

/** Throws an HttpError that says what is wrong with a malformed review. */
export function decodeReview(body: unknown, transport: Pick<Admission, 'stage' | 'bytes' | 'deadline'>): DecodedReview {
  const request = unwrap(body);
  const uid = optionalText(request.uid, 'uid');
  if (!uid) throw malformed('request.uid is required');
  const { operation } = request;
  if (operation === 'DELETE' || operation === 'CONNECT') return { uid };
  if (operation !== 'CREATE' && operation !== 'UPDATE') {
    throw malformed('request.operation must be CREATE, UPDATE, DELETE or CONNECT');
  }
  if (typeof (request.dryRun ?? false) !== 'boolean') throw malformed('request.dryRun must be true or false');
  const namespace = optionalText(request.namespace, 'namespace');
  const options = optionalRecord(request.options, 'options');
  const oldObject = request.oldObject ?? undefined;
  const admission: Admission = {
    stage: transport.stage,
    bytes: transport.bytes,
    deadline: transport.deadline,
    operation,
    oldObject: oldObject === undefined ? undefined : decodeObject(oldObject, 'oldObject', namespace),
    subResource: optionalText(request.subResource, 'subResource') ?? '',
    dryRun: request.dryRun === true,
    user: decodeUser(optionalRecord(request.userInfo, 'userInfo') ?? {}),
    fieldManager: optionalText(options?.fieldManager, 'options.fieldManager') || undefined,
  };
  return { uid, request: { object: decodeObject(request.object, 'object', namespace), admission } };
}

function unwrap(body: unknown): Record<string, unknown> {
  if (!isRecord(body)) throw malformed('the body must be a JSON object');
  if (body.kind !== 'AdmissionReview') throw malformed('kind must be AdmissionReview');
  if (body.apiVersion !== API_VERSION) throw malformed(`apiVersion must be ${API_VERSION}`);
  const { request } = body;
  if (!isRecord(request)) throw malformed('request must be an object');
  return request;
}

function decodeObject(value: unknown, field: string, namespace: string | undefined): KubeObject {
  const problem = shapeProblem(value);
  if (problem) throw malformed(`request.${field} is not a Kubernetes object: ${problem}`);
  const object = value as KubeObject;
  // A request for a Namespace carries its name as the namespace.
  if (namespace && !object.metadata.namespace && object.kind !== 'Namespace') object.metadata.namespace = namespace;
  return object;
}

function decodeUser(value: Record<string, unknown>): UserInfo {
  const groups = value.groups ?? [];
  if (!Array.isArray(groups) || !groups.every((group) => typeof group === 'string')) {
    throw malformed('request.userInfo.groups must be a list of strings');
  }
  return {
    username: optionalText(value.username, 'userInfo.username') ?? '',
    uid: optionalText(value.uid, 'userInfo.uid'),
    groups,
    extra: optionalRecord(value.extra, 'userInfo.extra') as UserInfo['extra'],
  };
}

function optionalText(value: unknown, field: string): string | undefined {
  if (typeof (value ?? '') !== 'string') throw malformed(`request.${field} must be a string`);
  return (value ?? undefined) as string | undefined;
}

function optionalRecord(value: unknown, field: string): Record<string, unknown> | undefined {
  if (value === undefined || value === null) return undefined;
  if (!isRecord(value)) throw malformed(`request.${field} must be an object`);
  return value;
}

function malformed(reason: string): HttpError {
  return new HttpError(400, `not a valid AdmissionReview: ${reason}`);
}
