import { generateKeyPairSync, sign } from 'node:crypto';
import forge from 'node-forge';
import { issueCertificate } from '../../src/certs/issue-certificate.ts';

const { asn1, pem } = forge;
const SIGNATURE_ALGORITHM = 2;
const PUBLIC_KEY = 6;
const ECDSA_WITH_SHA256 = '1.2.840.10045.4.3.2';
const SERVER_AUTH = '1.3.6.1.5.5.7.3.1';
const CLIENT_AUTH = '1.3.6.1.5.5.7.3.2';

const oid = (dotted) => asn1.oidToDer(dotted).getBytes();

/** An ECDSA certificate and CA, as cert-manager issues them. node-forge signs only RSA, so its output is re-keyed. */
export async function ecdsaCertificate(hosts, { client = false } = {}) {
  const template = await issueCertificate({ hosts, days: 30, now: Date.now() });
  const [caKeys, keys] = [0, 1].map(() => generateKeyPairSync('ec', { namedCurve: 'P-256' }));
  const universal = (type, value) => asn1.create(asn1.Class.UNIVERSAL, type, Array.isArray(value), value);
  const algorithm = universal(asn1.Type.SEQUENCE, [universal(asn1.Type.OID, oid(ECDSA_WITH_SHA256))]);
  const rekey = (text, publicKey) => {
    const der = pem.decode(text)[0].body;
    const signed = asn1.fromDer(client ? der.replace(oid(SERVER_AUTH), oid(CLIENT_AUTH)) : der).value[0];
    signed.value[SIGNATURE_ALGORITHM] = algorithm;
    signed.value[PUBLIC_KEY] = asn1.fromDer(publicKey.export({ type: 'spki', format: 'der' }).toString('binary'));
    const signature = sign('sha256', Buffer.from(asn1.toDer(signed).getBytes(), 'binary'), caKeys.privateKey);
    const bits = universal(asn1.Type.BITSTRING, `\0${signature.toString('binary')}`);
    const body = asn1.toDer(universal(asn1.Type.SEQUENCE, [signed, algorithm, bits])).getBytes();
    return pem.encode({ type: 'CERTIFICATE', body }).replaceAll('\r', '');
  };
  return {
    ca: rekey(template.ca, caKeys.publicKey),
    cert: rekey(template.cert, keys.publicKey),
    key: keys.privateKey.export({ type: 'sec1', format: 'pem' }),
  };
}

export const asFiles = ({ cert, key, ca }) => ({ 'tls.crt': cert, 'tls.key': key, 'ca.crt': ca });
