export { doctor, type DoctorReport } from "../hosts/doctor/doctor.js";
export { install, type Installation, type InstallOptions } from "../hosts/install/install.js";
export { uninstall } from "../hosts/install/uninstall.js";
